<?xml version="1.0" encoding="ISO-8859-1"?>
<SunopsisExport>
<Admin RepositoryVersion="05.02.02.09" />
<Object class="com.sunopsis.dwg.dbobj.SnpModel">
	<Field name="CodMod" type="java.lang.String"><![CDATA[STG]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[d0bade73-bb26-56b4-8a9a-4d711ebea0c5]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IModel" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="LschemaName" type="java.lang.String"><![CDATA[STG]]></Field>
	<Field name="ModName" type="java.lang.String"><![CDATA[STG]]></Field>
	<Field name="TechIntName" type="java.lang.String"><![CDATA[ORACLE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[d7066bbf-84d3-5f6c-bd8c-587d7e907cda]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[STG_CUSTOMERS]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[STG_CUSTOMERS]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[1ac0a9b3-a6f7-558d-9b5b-b62f0ef1f06e]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[25]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[STG_CUSTOMERS_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[25]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[FULL_NAME]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[344c427a-11f0-5b76-b137-9e4d842ec719]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[26]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[101]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[EMAIL]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[7e92cfb3-b4d8-567a-950c-77d224a93c3f]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[27]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[120]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[COUNTRY_CODE]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[9b9f727d-53c6-5a0d-aa76-693ef3ca32ac]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[28]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[2]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[CHAR]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTxtHeader">
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[Order lines that were not cancelled]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[4bca4037-418f-5bfa-a91a-249598d31b62]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[STG_SALES]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[STG_SALES]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[cfbf5cbc-713c-5e46-abb9-325e6ac2abb7]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[29]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[STG_SALES_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[29]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[LINE_NO]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[1e879ae9-181f-53dc-83d6-a694c5f524e1]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[30]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[4]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[30]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[25b85d86-bd29-50df-bb27-1d5ac6a65ae1]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[31]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[PRODUCT_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[a58be561-a7b3-5730-a40f-659d72d04a1c]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[32]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[ORDER_DATE]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[ae47eda1-9c40-5f41-af75-881f3f98a26d]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[33]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String">null</Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[DATE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CURRENCY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[d48e7bf7-3c55-522d-9624-8346ac8049fd]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[34]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[3]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[CHAR]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[QUANTITY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[287cddc4-040b-5281-8042-f3a369f20c8d]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[35]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[6]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTxtHeader">
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[After discount]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[NET_AMOUNT]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[7d13fe2b-9113-5e18-9b1f-79dbe11d68fa]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[36]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[12]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Scalec" type="java.lang.String"><![CDATA[2]]></Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
</SunopsisExport>
