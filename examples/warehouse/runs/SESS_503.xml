<?xml version="1.0" encoding="ISO-8859-1"?>
<SunopsisExport>
<Admin RepositoryVersion="05.02.02.09" />
<Object class="com.sunopsis.dwg.dbobj.SnpSession">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="SessName" type="java.lang.String"><![CDATA[NIGHTLY_SALES]]></Field>
	<Field name="SessBeg" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:00:00.0]]></Field>
	<Field name="SessEnd" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:10:21.0]]></Field>
	<Field name="SessStatus" type="java.lang.String"><![CDATA[E]]></Field>
	<Field name="SessRc" type="java.lang.String"><![CDATA[1653]]></Field>
	<Field name="ScenName" type="java.lang.String"><![CDATA[NIGHTLY_SALES]]></Field>
	<Field name="ScenVersion" type="java.lang.String"><![CDATA[001]]></Field>
	<Field name="ErrorMessage" type="java.lang.String"><![CDATA[ORA-01653: unable to extend table DW.FACT_SALES]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpSessStep">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[0]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Stage customers]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpSessStep">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Stage sales]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpSessStep">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Load DIM_CUSTOMER]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpSessStep">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Load DIM_PRODUCT]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpSessStep">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Load FACT_SALES]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStepLog">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[0]]></Field>
	<Field name="NbRun" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="StepBeg" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:00:00.0]]></Field>
	<Field name="StepEnd" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:00:54.0]]></Field>
	<Field name="StepStatus" type="java.lang.String"><![CDATA[D]]></Field>
	<Field name="StepRc" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="NbRow" type="com.sunopsis.sql.DbInt"><![CDATA[1200]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStepLog">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="NbRun" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="StepBeg" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:00:54.0]]></Field>
	<Field name="StepEnd" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:06:18.0]]></Field>
	<Field name="StepStatus" type="java.lang.String"><![CDATA[D]]></Field>
	<Field name="StepRc" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="NbRow" type="com.sunopsis.sql.DbInt"><![CDATA[48260]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStepLog">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="NbRun" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="StepBeg" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:06:18.0]]></Field>
	<Field name="StepEnd" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:07:27.0]]></Field>
	<Field name="StepStatus" type="java.lang.String"><![CDATA[D]]></Field>
	<Field name="StepRc" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="NbRow" type="com.sunopsis.sql.DbInt"><![CDATA[1200]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStepLog">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="NbRun" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="StepBeg" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:07:27.0]]></Field>
	<Field name="StepEnd" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:08:01.0]]></Field>
	<Field name="StepStatus" type="java.lang.String"><![CDATA[D]]></Field>
	<Field name="StepRc" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="NbRow" type="com.sunopsis.sql.DbInt"><![CDATA[340]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStepLog">
	<Field name="SessNo" type="com.sunopsis.sql.DbInt"><![CDATA[503]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="NbRun" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="StepBeg" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:08:01.0]]></Field>
	<Field name="StepEnd" type="java.sql.Timestamp"><![CDATA[2026-03-31 02:10:21.0]]></Field>
	<Field name="StepStatus" type="java.lang.String"><![CDATA[E]]></Field>
	<Field name="StepRc" type="java.lang.String"><![CDATA[1653]]></Field>
	<Field name="NbRow" type="com.sunopsis.sql.DbInt"><![CDATA[0]]></Field>
	<Field name="ErrorMessage" type="java.lang.String"><![CDATA[ORA-01653: unable to extend table DW.FACT_SALES]]></Field>
</Object>
</SunopsisExport>
