<?xml version="1.0" encoding="ISO-8859-1"?>
<SunopsisExport>
<Admin RepositoryVersion="05.02.02.09" />
<Object class="com.sunopsis.dwg.dbobj.SnpModel">
	<Field name="CodMod" type="java.lang.String"><![CDATA[SRC]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[9716e96d-b8b7-5aed-8a0c-4e81cf03dd92]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IModel" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="LschemaName" type="java.lang.String"><![CDATA[SRC]]></Field>
	<Field name="ModName" type="java.lang.String"><![CDATA[SRC]]></Field>
	<Field name="TechIntName" type="java.lang.String"><![CDATA[ORACLE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTxtHeader">
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[Customers, as the shop records them]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[f9a2c16e-91c5-57e0-a0ab-8fa910643cb5]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[CUSTOMERS]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[CUSTOMERS]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[3e47ddc0-effc-5d81-8a62-3374bbd1e386]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[CUSTOMERS_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[FIRST_NAME]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[76317574-afc7-5030-937d-12b7e8b45096]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[50]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[LAST_NAME]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[40811c61-d1d0-5f8f-a79d-faaa81672e94]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[50]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[EMAIL]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[507577d6-47c6-5094-a774-7dbf55f41c72]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[120]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[COUNTRY_CODE]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[735b7f53-606c-53c0-adfc-f86e1b4ba3c1]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[2]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[CHAR]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTxtHeader">
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[A for active, T for a test account]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[STATUS]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[4a7be3c2-d1ef-5849-b317-2ab9588ec807]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[CHAR]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[496c1182-ea53-5c2a-95d1-469d781d6b0a]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[PRODUCTS]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[PRODUCTS]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[PRODUCT_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[cb775261-9b71-5d0b-8e14-020fc7a3c614]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[PRODUCTS_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[PRODUCT_NAME]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[1208733d-0d10-5349-96ff-f6ea616fb969]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[100]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CATEGORY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[ccfea959-8f89-5578-91e9-97ba3158e94b]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[40]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[UNIT_COST]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[900df52a-c81b-5a4c-a44b-31c3258b1f76]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Scalec" type="java.lang.String"><![CDATA[2]]></Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTxtHeader">
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[One row for each order]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[92a77625-5227-512c-86f4-33a385c77f85]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[ORDERS]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[ORDERS]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[fdd3a1f4-0fd9-5d3e-b311-c2f4e2eec3a7]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[ORDERS_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[0e14da4c-6ed3-5877-b176-3434ad32f991]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpJoin">
	<Field name="FkName" type="java.lang.String"><![CDATA[ORDERS_CUSTOMER_ID_FK]]></Field>
	<Field name="IJoin" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITableFk" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITablePk" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="PkTableName" type="java.lang.String"><![CDATA[CUSTOMERS]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpJoinCol">
	<Field name="IColFk" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="IJoin" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IJoinCol" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="PkColName" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[ORDERED_AT]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[f41a77d5-e8dd-5095-90d6-f7b4d3ea8907]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String">null</Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[DATE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CURRENCY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[e3c6a666-2958-5d71-87f2-56a923639379]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[3]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[CHAR]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[STATUS]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[91708a96-6eb9-5cd1-bd2d-ce64480782c5]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[12]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[9812b6dc-20e8-5718-88f0-0c436f437921]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[ORDER_LINES]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[ORDER_LINES]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[bdd5ce8a-5568-50ad-a655-740eba61c80d]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[ORDER_LINES_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpJoin">
	<Field name="FkName" type="java.lang.String"><![CDATA[ORDER_LINES_ORDER_ID_FK]]></Field>
	<Field name="IJoin" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ITableFk" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITablePk" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="PkTableName" type="java.lang.String"><![CDATA[ORDERS]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpJoinCol">
	<Field name="IColFk" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IJoin" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IJoinCol" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="PkColName" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[LINE_NO]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[814aa60d-71e1-5d0f-8279-ecdb9a5a9955]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[4]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[PRODUCT_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[696266a2-efca-519a-83bf-caad375f0cfd]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[18]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpJoin">
	<Field name="FkName" type="java.lang.String"><![CDATA[ORDER_LINES_PRODUCT_ID_FK]]></Field>
	<Field name="IJoin" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITableFk" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITablePk" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="PkTableName" type="java.lang.String"><![CDATA[PRODUCTS]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpJoinCol">
	<Field name="IColFk" type="com.sunopsis.sql.DbInt"><![CDATA[18]]></Field>
	<Field name="IJoin" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IJoinCol" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="PkColName" type="java.lang.String"><![CDATA[PRODUCT_ID]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[QUANTITY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[86679420-19fa-5cd6-9973-16ee395d6fad]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[6]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTxtHeader">
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[In the order's currency]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[UNIT_PRICE]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[2d56bc10-d2c9-5666-8f55-502a7565717a]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[20]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Scalec" type="java.lang.String"><![CDATA[2]]></Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[DISCOUNT_PCT]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[ca2c757e-f8db-5ee7-93a8-e761e8641251]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[21]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[5]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Scalec" type="java.lang.String"><![CDATA[2]]></Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTxtHeader">
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[Daily rates]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[8063e06a-d7ef-55ec-bafa-7f2459ca0cfd]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[EXCHANGE_RATES]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[EXCHANGE_RATES]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CURRENCY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[620e6155-9f28-50a1-9a3b-1433469936dc]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[22]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[3]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[CHAR]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[EXCHANGE_RATES_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[22]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[RATE_DATE]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[980b6ca7-e32f-5dbd-a776-8683479bd6eb]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[23]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String">null</Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[DATE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[23]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[RATE_TO_EUR]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[0c6517b5-c17d-51e5-882d-ef8acc1ec637]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[24]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[12]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String"><![CDATA[6]]></Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
</SunopsisExport>
