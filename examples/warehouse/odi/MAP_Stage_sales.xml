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
	<Field name="GlobalId" type="java.lang.String"><![CDATA[4165d8f4-ee6e-573d-bb55-d2650477a08f]]></Field>
	<Field name="IFolder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="IMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IsReusable" type="java.lang.String"><![CDATA[N]]></Field>
	<Field name="LastDate" type="java.sql.Timestamp"><![CDATA[2026-01-05 09:30:00.0]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[Stage sales]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IDataStore]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[SRC.ORDERS]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[92a77625-5227-512c-86f4-33a385c77f85]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapComp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[ORD]]></Field>
	<Field name="TypeName" type="java.lang.String"><![CDATA[DATASTORE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[I]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[INPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[O]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[OUTPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[fdd3a1f4-0fd9-5d3e-b311-c2f4e2eec3a7]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[0]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[0e14da4c-6ed3-5877-b176-3434ad32f991]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[18]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[ORDERED_AT]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[f41a77d5-e8dd-5095-90d6-f7b4d3ea8907]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[18]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[ORDERED_AT]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[CURRENCY]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[e3c6a666-2958-5d71-87f2-56a923639379]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[CURRENCY]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[20]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[STATUS]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[91708a96-6eb9-5cd1-bd2d-ce64480782c5]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[20]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[STATUS]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[ILogicalSchema]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[21]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[SRC]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[be5da0de-b064-5bd9-9225-c39b3be99320]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpExecUnit">
	<Field name="IExecUnit" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="ILschemaRef" type="com.sunopsis.sql.DbInt"><![CDATA[21]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPhyNode">
	<Field name="IExecUnit" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IPhyNode" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IDataStore]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[22]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[SRC.ORDER_LINES]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[9812b6dc-20e8-5718-88f0-0c436f437921]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapComp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[22]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[LIN]]></Field>
	<Field name="TypeName" type="java.lang.String"><![CDATA[DATASTORE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[I]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[INPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[O]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[OUTPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[23]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[bdd5ce8a-5568-50ad-a655-740eba61c80d]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[23]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[24]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[LINE_NO]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[814aa60d-71e1-5d0f-8279-ecdb9a5a9955]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[24]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[LINE_NO]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[25]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[PRODUCT_ID]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[696266a2-efca-519a-83bf-caad375f0cfd]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[18]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[25]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[PRODUCT_ID]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[26]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[QUANTITY]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[86679420-19fa-5cd6-9973-16ee395d6fad]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[26]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[QUANTITY]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[27]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[UNIT_PRICE]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[2d56bc10-d2c9-5666-8f55-502a7565717a]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[20]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[27]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[UNIT_PRICE]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[28]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[DISCOUNT_PCT]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[ca2c757e-f8db-5ee7-93a8-e761e8641251]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[21]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[28]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[DISCOUNT_PCT]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[ILogicalSchema]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[29]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[SRC]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[be5da0de-b064-5bd9-9225-c39b3be99320]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpExecUnit">
	<Field name="IExecUnit" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ILschemaRef" type="com.sunopsis.sql.DbInt"><![CDATA[29]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPhyNode">
	<Field name="IExecUnit" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IPhyNode" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapComp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[JOIN]]></Field>
	<Field name="TypeName" type="java.lang.String"><![CDATA[JOIN]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[I]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[INPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[I]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[INPUT2]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[O]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[OUTPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapConn">
	<Field name="IEndMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IMapConn" type="com.sunopsis.sql.DbInt"><![CDATA[3]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IStartMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapConn">
	<Field name="IEndMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="IMapConn" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IStartMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapProp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IMapProp" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[JOIN_CONDITION]]></Field>
	<Field name="PropType" type="java.lang.String"><![CDATA[E]]></Field>
	<Field name="PropValue" type="java.lang.String">null</Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IOwnerMapProp" type="com.sunopsis.sql.DbInt"><![CDATA[4]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0} = @{R1}]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[ORD.ORDER_ID = LIN.ORDER_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[ORD.ORDER_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R1]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[LIN.ORDER_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapComp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[KEPT]]></Field>
	<Field name="TypeName" type="java.lang.String"><![CDATA[FILTER]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[I]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[INPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[O]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[OUTPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapConn">
	<Field name="IEndMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
	<Field name="IMapConn" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IStartMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapProp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IMapProp" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[FILTER_CONDITION]]></Field>
	<Field name="PropType" type="java.lang.String"><![CDATA[E]]></Field>
	<Field name="PropValue" type="java.lang.String">null</Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IOwnerMapProp" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0} <> 'CANCELLED']]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[ORD.STATUS <> 'CANCELLED']]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[ORD.STATUS]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapComp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[PRICE]]></Field>
	<Field name="TypeName" type="java.lang.String"><![CDATA[EXPRESSION]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[I]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[INPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[O]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[OUTPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapConn">
	<Field name="IEndMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IMapConn" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IStartMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[22]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[GROSS]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[22]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0} * @{R1}]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[LIN.QUANTITY * LIN.UNIT_PRICE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[LIN.QUANTITY]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[8]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[20]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R1]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[LIN.UNIT_PRICE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IDataStore]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[30]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[STG.STG_SALES]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[4bca4037-418f-5bfa-a91a-249598d31b62]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapComp">
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[30]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[null]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[T]]></Field>
	<Field name="TypeName" type="java.lang.String"><![CDATA[DATASTORE]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[1]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[I]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[18]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[INPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapCp">
	<Field name="CpOrder" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Direction" type="java.lang.String"><![CDATA[O]]></Field>
	<Field name="IMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="IOwnerMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[OUTPUT1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapConn">
	<Field name="IEndMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[18]]></Field>
	<Field name="IMapConn" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IStartMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[31]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[cfbf5cbc-713c-5e46-abb9-325e6ac2abb7]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[23]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[31]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[ORDER_ID]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[23]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0}]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[LIN.ORDER_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[LIN.ORDER_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[32]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[LINE_NO]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[1e879ae9-181f-53dc-83d6-a694c5f524e1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[24]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[32]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[LINE_NO]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[24]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0}]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[LIN.LINE_NO]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[10]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[LIN.LINE_NO]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[33]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[25b85d86-bd29-50df-bb27-1d5ac6a65ae1]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[25]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[33]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[CUSTOMER_ID]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[25]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0}]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[ORD.CUSTOMER_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[11]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[ORD.CUSTOMER_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[34]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[PRODUCT_ID]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[a58be561-a7b3-5730-a40f-659d72d04a1c]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[26]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[34]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[PRODUCT_ID]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[26]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0}]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[LIN.PRODUCT_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[12]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[18]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[LIN.PRODUCT_ID]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[35]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[ORDER_DATE]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[ae47eda1-9c40-5f41-af75-881f3f98a26d]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[27]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[35]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[ORDER_DATE]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[27]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[TRUNC(@{R0})]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[TRUNC(ORD.ORDERED_AT)]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[13]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[ORD.ORDERED_AT]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[36]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[CURRENCY]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[d48e7bf7-3c55-522d-9624-8346ac8049fd]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[28]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[36]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[CURRENCY]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[28]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0}]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[ORD.CURRENCY]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[17]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[14]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[ORD.CURRENCY]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[37]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[QUANTITY]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[287cddc4-040b-5281-8042-f3a369f20c8d]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[29]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[37]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[QUANTITY]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[18]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[29]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0}]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[LIN.QUANTITY]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[18]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[15]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[LIN.QUANTITY]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[IColumn]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[38]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[NET_AMOUNT]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[7d13fe2b-9113-5e18-9b1f-79dbe11d68fa]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapAttr">
	<Field name="IMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[30]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[38]]></Field>
	<Field name="IOwnerMapCp" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[NET_AMOUNT]]></Field>
	<Field name="SortPos" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExpr">
	<Field name="IMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IOwnerMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[30]]></Field>
	<Field name="ParsedTxt" type="java.lang.String"><![CDATA[@{R0} * (1 - NVL(@{R1}, 0) / 100)]]></Field>
	<Field name="Txt" type="java.lang.String"><![CDATA[PRICE.GROSS * (1 - NVL(LIN.DISCOUNT_PCT, 0) / 100)]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[19]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[22]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R0]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[PRICE.GROSS]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapExprRef">
	<Field name="IMapExprRef" type="com.sunopsis.sql.DbInt"><![CDATA[20]]></Field>
	<Field name="IOwnerMapExpr" type="com.sunopsis.sql.DbInt"><![CDATA[16]]></Field>
	<Field name="IRefMapAttr" type="com.sunopsis.sql.DbInt"><![CDATA[21]]></Field>
	<Field name="RefKey" type="java.lang.String"><![CDATA[R1]]></Field>
	<Field name="RefText" type="java.lang.String"><![CDATA[LIN.DISCOUNT_PCT]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapRef">
	<Field name="AdapterIntfType" type="java.lang.String"><![CDATA[ILogicalSchema]]></Field>
	<Field name="IMapRef" type="com.sunopsis.sql.DbInt"><![CDATA[39]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="QualifiedName" type="java.lang.String"><![CDATA[STG]]></Field>
	<Field name="RefGuid" type="java.lang.String"><![CDATA[cb07f168-2d8c-5cee-be4f-f231cd505282]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpExecUnit">
	<Field name="IExecUnit" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="ILschemaRef" type="com.sunopsis.sql.DbInt"><![CDATA[39]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpPhyNode">
	<Field name="IExecUnit" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="IMapComp" type="com.sunopsis.sql.DbInt"><![CDATA[9]]></Field>
	<Field name="IPhyNode" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapProp">
	<Field name="IMapProp" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="IPhyNode" type="com.sunopsis.sql.DbInt"><![CDATA[5]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[KM_PROCEDURE_OPTIONS]]></Field>
	<Field name="PropType" type="java.lang.String"><![CDATA[E]]></Field>
	<Field name="PropValue" type="java.lang.String">null</Field>
</Object>
<Object class="com.sunopsis.dwg.dbobj.SnpMapProp">
	<Field name="IMapProp" type="com.sunopsis.sql.DbInt"><![CDATA[7]]></Field>
	<Field name="IMapPropParent" type="com.sunopsis.sql.DbInt"><![CDATA[6]]></Field>
	<Field name="IOwnerMapping" type="com.sunopsis.sql.DbInt"><![CDATA[2]]></Field>
	<Field name="Name" type="java.lang.String"><![CDATA[TRUNCATE_TARGET_TABLE]]></Field>
	<Field name="PropType" type="java.lang.String"><![CDATA[S]]></Field>
	<Field name="PropValue" type="java.lang.String"><![CDATA[true]]></Field>
</Object>
</SunopsisExport>
