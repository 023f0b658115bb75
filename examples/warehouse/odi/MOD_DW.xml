<?xml version="1.0" encoding="ISO-8859-1"?>
<SunopsisExport>
<Admin RepositoryVersion="05.02.02.09" />
<Object class="com.sunopsis.dwg.dbobj.SnpModel">
	<Field name="CodMod" type="java.lang.String"><![CDATA[DW]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[4fa43cd6-f414-5bdd-acdf-d3232df33945]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IModel" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="LschemaName" type="java.lang.String"><![CDATA[DW]]></Field>
	<Field name="ModName" type="java.lang.String"><![CDATA[DW]]></Field>
	<Field name="TechIntName" type="java.lang.String"><![CDATA[ORACLE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[d62c2f7f-0f94-53a8-b88e-5f4276f1b40e]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[DIM_CUSTOMER]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[DIM_CUSTOMER]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CUSTOMER_KEY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[e633b1c9-95f7-5756-83ba-1b62fd6aa62a]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[37]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[DIM_CUSTOMER_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[37]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[a272d93d-e7a5-5886-be52-b31f25394179]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[38]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[FULL_NAME]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[00f6b981-1541-58da-a6a1-53105d1f5936]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[39]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[101]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[EMAIL]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[d50f8a73-3480-56cd-b8d7-6c938d62c706]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[40]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[120]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[REGION]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[e8a26543-aa51-5899-981c-413e545a1faa]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[41]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[20]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[cacb138d-2c1d-508c-b5b2-2e60b39ee191]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[DIM_PRODUCT]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[DIM_PRODUCT]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[PRODUCT_KEY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[73b1bfb7-c595-5fa9-870a-7215610471ba]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[42]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[DIM_PRODUCT_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[42]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[PRODUCT_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[1b9e846a-6456-54d8-bc7b-100bcbb7892b]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[43]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[PRODUCT_NAME]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[2e02c83b-a271-535f-b20f-5e0c226633e5]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[44]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[100]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CATEGORY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[ba93aa49-2570-5a28-b62f-e228058308b0]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[45]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[40]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[UNIT_COST]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[82d36e7d-fe08-56bf-bea9-f26a56fe0edc]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[46]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Scalec" type="java.lang.String"><![CDATA[2]]></Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTxtHeader">
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[One row for each order line, in euros]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[701f2ce6-ad22-5bf0-9ba1-d2f30508efc1]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[FACT_SALES]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[FACT_SALES]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[7f100dc1-7b9f-5ab4-83ce-e2854326c66a]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[47]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[FACT_SALES_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[47]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[LINE_NO]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[951cea56-be47-5439-b617-64f825651623]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[48]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[4]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[48]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[CUSTOMER_KEY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[e4dbc0e4-7ccc-594a-a3dc-f1e1a085d5ec]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[49]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpJoin">
	<Field name="FkName" type="java.lang.String"><![CDATA[FACT_SALES_CUSTOMER_KEY_FK]]></Field>
	<Field name="IJoin" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ITableFk" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITablePk" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="PkTableName" type="java.lang.String"><![CDATA[DIM_CUSTOMER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpJoinCol">
	<Field name="IColFk" type="com.sunopsis.sql.DbInt"><![CDATA[49]]></Field>
	<Field name="IJoin" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IJoinCol" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="PkColName" type="java.lang.String"><![CDATA[CUSTOMER_KEY]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[PRODUCT_KEY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[6cce5fb8-162b-5bbf-aa18-b9a11b5b1265]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[50]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpJoin">
	<Field name="FkName" type="java.lang.String"><![CDATA[FACT_SALES_PRODUCT_KEY_FK]]></Field>
	<Field name="IJoin" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="ITableFk" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITablePk" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="PkTableName" type="java.lang.String"><![CDATA[DIM_PRODUCT]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpJoinCol">
	<Field name="IColFk" type="com.sunopsis.sql.DbInt"><![CDATA[50]]></Field>
	<Field name="IJoin" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IJoinCol" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="PkColName" type="java.lang.String"><![CDATA[PRODUCT_KEY]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[ORDER_DATE]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[0ff8a038-a432-5bef-ae3c-e012642bfb8f]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[51]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String">null</Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[DATE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[QUANTITY]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[040facf6-8d3a-5f64-b3cc-c7cc7866fc00]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[52]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[6]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTxtHeader">
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[Net of discount]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[REVENUE_EUR]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[961afb44-3999-55a0-95cd-46f1ee8f7f61]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[53]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[12]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="Scalec" type="java.lang.String"><![CDATA[2]]></Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[MARGIN_EUR]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[2ba7ede1-27d4-572d-9896-213fc3c6b963]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[54]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[12]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Scalec" type="java.lang.String"><![CDATA[2]]></Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTxtHeader">
	<Field name="ITxt" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[Sales by month and region]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpTable">
	<Field name="GlobalId" type="java.lang.String"><![CDATA[e7352b2c-e9c0-5a0b-adde-e572bc93b846]]></Field>
	<Field name="IMod" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="ITxtDesc" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="ResName" type="java.lang.String"><![CDATA[MART_MONTHLY_SALES]]></Field>
	<Field name="TableName" type="java.lang.String"><![CDATA[MART_MONTHLY_SALES]]></Field>
	<Field name="TableType" type="java.lang.String"><![CDATA[T]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[SALES_MONTH]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[38a650b1-398a-53e1-9f20-56ef19506833]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[55]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String">null</Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[DATE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKey">
	<Field name="ConsType" type="java.lang.String"><![CDATA[PK]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="KeyName" type="java.lang.String"><![CDATA[MART_MONTHLY_SALES_PK]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[55]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[REGION]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[10a667a1-879e-5c01-902f-d05754aaacf4]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[56]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[20]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[VARCHAR2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpKeyCol">
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[56]]></Field>
	<Field name="IKey" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IKeyCol" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[REVENUE_EUR]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[7f83bcc0-83e9-5f76-8287-d7c7438d8cf2]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[57]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[14]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Scalec" type="java.lang.String"><![CDATA[2]]></Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[MARGIN_PCT]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[8d5acff1-c6db-5c88-8a3c-acb4503e9314]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[58]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[5]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Scalec" type="java.lang.String"><![CDATA[1]]></Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpCol">
	<Field name="ColMandatory" type="java.lang.String"><![CDATA[0]]></Field>
	<Field name="ColName" type="java.lang.String"><![CDATA[ORDER_COUNT]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[d3768dce-b939-5413-8372-6ba5ba56ca6f]]></Field>
	<Field name="ICol" type="com.sunopsis.sql.DbInt"><![CDATA[59]]></Field>
	<Field name="ITable" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="ITxtColDesc" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Longc" type="java.lang.String"><![CDATA[10]]></Field>
	<Field name="Pos" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Scalec" type="java.lang.String">null</Field>
	<Field name="SourceDt" type="java.lang.String"><![CDATA[NUMBER]]></Field>
</Object>
</SunopsisExport>
