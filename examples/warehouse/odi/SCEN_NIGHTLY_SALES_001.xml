<?xml version="1.0" encoding="ISO-8859-1"?>
<SunopsisExport>
<Admin RepositoryVersion="05.02.02.09" />
<Object class="com.sunopsis.dwg.dbobj.SnpFKXRef">
	<Field name="RefKey" type="java.lang.String"><![CDATA[SNP_PACKAGE.1]]></Field>
	<Field name="RefObjFQName" type="java.lang.String"><![CDATA[SALES.Warehouse.Nightly sales]]></Field>
	<Field name="RefObjFQNameLengths" type="java.lang.String"><![CDATA[5.9.13]]></Field>
	<Field name="RefObjFQType" type="java.lang.String"><![CDATA[SNP_PROJECT.SNP_FOLDER.SNP_PACKAGE]]></Field>
	<Field name="RefObjGlobalId" type="java.lang.String"><![CDATA[2e23b03f-3fd2-5f1c-a57f-b62a4ae49eb6]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpScen">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[80406448-5514-5555-b02b-60218206c365]]></Field>
	<Field name="IPackage" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IScen" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ScenName" type="java.lang.String"><![CDATA[NIGHTLY_SALES]]></Field>
	<Field name="ScenNo" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ScenVersion" type="java.lang.String"><![CDATA[001]]></Field>
</Object>
</SunopsisExport>
