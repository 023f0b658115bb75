<?xml version="1.0" encoding="ISO-8859-1"?>
<SunopsisExport>
<Admin RepositoryVersion="05.02.02.09" />
<Object class="com.sunopsis.dwg.dbobj.SnpMtxt">
	<Field name="FullTxt" type="java.lang.String"><![CDATA[jdbc:oracle:thin:@//dwh.example:1521/DWH]]></Field>
	<Field name="IMtxt" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpConnect">
	<Field name="ConName" type="java.lang.String"><![CDATA[DWH]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[4b85b15a-e23e-549f-b3d1-f8fb962a4b2e]]></Field>
	<Field name="IConnect" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITxtJavaUrl" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPschema">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[adea4756-6f16-5e89-9612-af4c85fd6b7d]]></Field>
	<Field name="IConnect" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IPschema" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="SchemaName" type="java.lang.String"><![CDATA[SRC]]></Field>
	<Field name="WschemaName" type="java.lang.String"><![CDATA[SRC]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPschema">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[22816ee5-8844-52be-9391-8141b364ae14]]></Field>
	<Field name="IConnect" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IPschema" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="SchemaName" type="java.lang.String"><![CDATA[STG]]></Field>
	<Field name="WschemaName" type="java.lang.String"><![CDATA[STG]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPschema">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[9b77963c-7a5d-5607-ba01-b740939c3583]]></Field>
	<Field name="IConnect" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IPschema" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="SchemaName" type="java.lang.String"><![CDATA[DW]]></Field>
	<Field name="WschemaName" type="java.lang.String"><![CDATA[DW]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpLschema">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[be5da0de-b064-5bd9-9225-c39b3be99320]]></Field>
	<Field name="ILschema" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="LschemaName" type="java.lang.String"><![CDATA[SRC]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpLschema">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[cb07f168-2d8c-5cee-be4f-f231cd505282]]></Field>
	<Field name="ILschema" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="LschemaName" type="java.lang.String"><![CDATA[STG]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpLschema">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[64f136f5-6385-5b81-aa60-f01cbe9ed31f]]></Field>
	<Field name="ILschema" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="LschemaName" type="java.lang.String"><![CDATA[DW]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpContext">
	<Field name="ContextCode" type="java.lang.String"><![CDATA[GLOBAL]]></Field>
	<Field name="ContextName" type="java.lang.String"><![CDATA[Global]]></Field>
	<Field name="DefCont" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[b91d99ed-36c1-5d09-a972-cd2248cebcad]]></Field>
	<Field name="IContext" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPschemaCont">
	<Field name="IContext" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ILschema" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IPschema" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IPschemaCont" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPschemaCont">
	<Field name="IContext" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ILschema" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IPschema" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IPschemaCont" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPschemaCont">
	<Field name="IContext" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ILschema" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IPschema" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IPschemaCont" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
</Object>
</SunopsisExport>
