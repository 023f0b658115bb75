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
	<Field name="FolderName" type="java.lang.String"><![CDATA[Staging]]></Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[76627019-b0f2-55cb-9e0c-033330f945ff]]></Field>
	<Field name="IFolder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IProject" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapping">
	<Field name="Descript" type="java.lang.String">null</Field>
	<Field name="GlobalId" type="java.lang.String"><![CDATA[a8210c71-38d8-559c-a234-4d4cfd947a16]]></Field>
	<Field name="IFolder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IsReusable" type="java.lang.String"><![CDATA[N]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[Stage customers]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IDataStore]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[SRC.CUSTOMERS]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[f9a2c16e-91c5-57e0-a0ab-8fa910643cb5]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapComp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[CUS]]></Field>
	<Field name="TypeName" type="java.lang.String"><![CDATA[DATASTORE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[I]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[INPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[O]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[OUTPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[3e47ddc0-effc-5d81-8a62-3374bbd1e386]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[0]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[FIRST_NAME]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[76317574-afc7-5030-937d-12b7e8b45096]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[FIRST_NAME]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[LAST_NAME]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[40811c61-d1d0-5f8f-a79d-faaa81672e94]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[LAST_NAME]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[EMAIL]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[507577d6-47c6-5094-a774-7dbf55f41c72]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[EMAIL]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[COUNTRY_CODE]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[735b7f53-606c-53c0-adfc-f86e1b4ba3c1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[COUNTRY_CODE]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[STATUS]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[4a7be3c2-d1ef-5849-b317-2ab9588ec807]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[STATUS]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[ILogicalSchema]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[SRC]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[be5da0de-b064-5bd9-9225-c39b3be99320]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpExecUnit">
	<Field name="IExecUnit" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ILschemaRef" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPhyNode">
	<Field name="IExecUnit" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IPhyNode" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapComp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[REAL]]></Field>
	<Field name="TypeName" type="java.lang.String"><![CDATA[FILTER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[I]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[INPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[O]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[OUTPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapConn">
	<Field name="IEndMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IMapConn" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IStartMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapProp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IMapProp" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[FILTER_CONDITION]]></Field>
	<Field name="PropType" type="java.lang.String"><![CDATA[E]]></Field>
	<Field name="PropValue" type="java.lang.String">null</Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IOwnerMapProp" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0} <> 'T']]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[CUS.STATUS <> 'T']]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[CUS.STATUS]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IDataStore]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[STG.STG_CUSTOMERS]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[d7066bbf-84d3-5f6c-bd8c-587d7e907cda]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapComp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[T]]></Field>
	<Field name="TypeName" type="java.lang.String"><![CDATA[DATASTORE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[I]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[INPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[O]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[OUTPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapConn">
	<Field name="IEndMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IMapConn" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IStartMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[1ac0a9b3-a6f7-558d-9b5b-b62f0ef1f06e]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0}]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[CUS.CUSTOMER_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[CUS.CUSTOMER_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[FULL_NAME]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[344c427a-11f0-5b76-b137-9e4d842ec719]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[FULL_NAME]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[INITCAP(@{R0} || ' ' || @{R1})]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[INITCAP(CUS.FIRST_NAME || ' ' || CUS.LAST_NAME)]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[CUS.FIRST_NAME]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R1]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[CUS.LAST_NAME]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[EMAIL]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[7e92cfb3-b4d8-567a-950c-77d224a93c3f]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[EMAIL]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[LOWER(TRIM(@{R0}))]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[LOWER(TRIM(CUS.EMAIL))]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[CUS.EMAIL]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[COUNTRY_CODE]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[9b9f727d-53c6-5a0d-aa76-693ef3ca32ac]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[COUNTRY_CODE]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0}]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[CUS.COUNTRY_CODE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[CUS.COUNTRY_CODE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[ILogicalSchema]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[STG]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[cb07f168-2d8c-5cee-be4f-f231cd505282]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpExecUnit">
	<Field name="IExecUnit" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="ILschemaRef" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPhyNode">
	<Field name="IExecUnit" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IPhyNode" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapProp">
	<Field name="IMapProp" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IPhyNode" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[KM_PROCEDURE_OPTIONS]]></Field>
	<Field name="PropType" type="java.lang.String"><![CDATA[E]]></Field>
	<Field name="PropValue" type="java.lang.String">null</Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapProp">
	<Field name="IMapProp" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IMapPropParent" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[TRUNCATE_TARGET_TABLE]]></Field>
	<Field name="PropType" type="java.lang.String"><![CDATA[S]]></Field>
	<Field name="PropValue" type="java.lang.String"><![CDATA[true]]></Field>
</Object>
</SunopsisExport>
