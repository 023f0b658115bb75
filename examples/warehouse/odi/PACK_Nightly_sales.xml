<?xml version="1.0" encoding="ISO-8859-1"?>
<SunopsisExport>
<Admin RepositoryVersion="05.02.02.09" />
<Object class="com.sunopsis.dwg.dbobj.SnpProject">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[75934b8a-54c0-5db4-b7e8-ed30e55e0fcf]]></Field>
	<Field name="IProject" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ProjectCode" type="java.lang.String"><![CDATA[SALES]]></Field>
	<Field name="ProjectName" type="java.lang.String"><![CDATA[SALES]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpFolder">
	<Field name="FolderName" type="java.lang.String"><![CDATA[Warehouse]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[d9ecd289-012d-50de-89de-b7d2a64f98b1]]></Field>
	<Field name="IFolder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IProject" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPackage">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[2e23b03f-3fd2-5f1c-a57f-b62a4ae49eb6]]></Field>
	<Field name="IFolder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IPackage" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="PackName" type="java.lang.String"><![CDATA[Nightly sales]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpFKXRef">
	<Field name="RefKey" type="java.lang.String"><![CDATA[SNP_MAPPING.1]]></Field>
	<Field name="RefObjFQName" type="java.lang.String"><![CDATA[SALES.Staging.Stage customers]]></Field>
	<Field name="RefObjFQNameLengths" type="java.lang.String"><![CDATA[5.7.15]]></Field>
	<Field name="RefObjFQType" type="java.lang.String"><![CDATA[SNP_PROJECT.SNP_FOLDER.SNP_MAPPING]]></Field>
	<Field name="RefObjGlobalId" type="java.lang.String"><![CDATA[a8210c71-38d8-559c-a234-4d4cfd947a16]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStep">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[04ea4a67-6656-5a47-885c-2d78310ad251]]></Field>
	<Field name="IMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IPackage" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IStep" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[0]]></Field>
	<Field name="OkNextStep" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Stage customers]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpFKXRef">
	<Field name="RefKey" type="java.lang.String"><![CDATA[SNP_MAPPING.2]]></Field>
	<Field name="RefObjFQName" type="java.lang.String"><![CDATA[SALES.Staging.Stage sales]]></Field>
	<Field name="RefObjFQNameLengths" type="java.lang.String"><![CDATA[5.7.11]]></Field>
	<Field name="RefObjFQType" type="java.lang.String"><![CDATA[SNP_PROJECT.SNP_FOLDER.SNP_MAPPING]]></Field>
	<Field name="RefObjGlobalId" type="java.lang.String"><![CDATA[4165d8f4-ee6e-573d-bb55-d2650477a08f]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStep">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[27def851-3887-5bbe-9217-f5f3f3911181]]></Field>
	<Field name="IMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IPackage" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IStep" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="OkNextStep" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Stage sales]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpFKXRef">
	<Field name="RefKey" type="java.lang.String"><![CDATA[SNP_MAPPING.3]]></Field>
	<Field name="RefObjFQName" type="java.lang.String"><![CDATA[SALES.Warehouse.Load DIM_CUSTOMER]]></Field>
	<Field name="RefObjFQNameLengths" type="java.lang.String"><![CDATA[5.9.17]]></Field>
	<Field name="RefObjFQType" type="java.lang.String"><![CDATA[SNP_PROJECT.SNP_FOLDER.SNP_MAPPING]]></Field>
	<Field name="RefObjGlobalId" type="java.lang.String"><![CDATA[2269ceaf-be8d-525f-914b-044f98464151]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStep">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[9d87fe67-2303-5065-ba78-bf3fdebc0046]]></Field>
	<Field name="IMapping" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IPackage" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IStep" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="OkNextStep" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Load DIM_CUSTOMER]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpFKXRef">
	<Field name="RefKey" type="java.lang.String"><![CDATA[SNP_MAPPING.4]]></Field>
	<Field name="RefObjFQName" type="java.lang.String"><![CDATA[SALES.Warehouse.Load DIM_PRODUCT]]></Field>
	<Field name="RefObjFQNameLengths" type="java.lang.String"><![CDATA[5.9.16]]></Field>
	<Field name="RefObjFQType" type="java.lang.String"><![CDATA[SNP_PROJECT.SNP_FOLDER.SNP_MAPPING]]></Field>
	<Field name="RefObjGlobalId" type="java.lang.String"><![CDATA[c132c504-6e70-5dd6-b2df-24bf75fdf61d]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStep">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[fb58a9fe-af38-5071-85a6-d4cd9d7af3ad]]></Field>
	<Field name="IMapping" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IPackage" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IStep" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="OkNextStep" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Load DIM_PRODUCT]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpFKXRef">
	<Field name="RefKey" type="java.lang.String"><![CDATA[SNP_MAPPING.5]]></Field>
	<Field name="RefObjFQName" type="java.lang.String"><![CDATA[SALES.Warehouse.Load FACT_SALES]]></Field>
	<Field name="RefObjFQNameLengths" type="java.lang.String"><![CDATA[5.9.15]]></Field>
	<Field name="RefObjFQType" type="java.lang.String"><![CDATA[SNP_PROJECT.SNP_FOLDER.SNP_MAPPING]]></Field>
	<Field name="RefObjGlobalId" type="java.lang.String"><![CDATA[935a9b68-4cea-51f1-bba6-ff80a843c72e]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStep">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[706201db-3bcb-5c59-89cc-69532d219f8f]]></Field>
	<Field name="IMapping" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IPackage" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IStep" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="OkNextStep" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Load FACT_SALES]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpFKXRef">
	<Field name="RefKey" type="java.lang.String"><![CDATA[SNP_MAPPING.6]]></Field>
	<Field name="RefObjFQName" type="java.lang.String"><![CDATA[SALES.Warehouse.Load MART_MONTHLY_SALES]]></Field>
	<Field name="RefObjFQNameLengths" type="java.lang.String"><![CDATA[5.9.23]]></Field>
	<Field name="RefObjFQType" type="java.lang.String"><![CDATA[SNP_PROJECT.SNP_FOLDER.SNP_MAPPING]]></Field>
	<Field name="RefObjGlobalId" type="java.lang.String"><![CDATA[cfcc5bb3-fbf3-5524-b4a4-ccf54775318d]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpStep">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[efc2f660-ef82-543c-ad3d-61ef1970a28b]]></Field>
	<Field name="IMapping" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IPackage" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IStep" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Nno" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="StepName" type="java.lang.String"><![CDATA[Load MART_MONTHLY_SALES]]></Field>
	<Field name="StepType" type="java.lang.String"><![CDATA[M]]></Field>
</Object>
</SunopsisExport>
