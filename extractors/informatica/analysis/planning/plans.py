"""Plan the jobs: each session as its workflows invoke it, and each mapping that no session runs.

A reusable session or worklet is one job, unless its invocations differ in overrides or parameters. It is then
one job per distinct configuration.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from extractors.informatica import attributes
from extractors.informatica import tables as raw
from extractors.informatica.analysis.parameters import expand_parameters
from extractors.informatica.analysis.planning import registry
from extractors.informatica.analysis.planning.designs import (
    Design,
    Folder,
    MappingDesign,
    Properties,
    TaskInstance,
    WorkflowTask,
)
from extractors.informatica.analysis.planning.parameter_files import ParameterFiles, Values, build_headings
from lineage.analysis import Job
from lineage.catalog import Catalog
from lineage.digests import compute_digest

TOOL_NAME = "informatica"
JOB_TYPES = ("Workflow", "Worklet", "Session")  # the outermost first
MAX_WORKLET_DEPTH = 50
MAX_INVOCATIONS = 50_000  # per workflow, with worklets expanded


class SessionLoad(Struct, frozen=True):
    """A mapping with the settings of one invocation."""

    job: Job  # its writes are not traced yet
    folder: Folder  # where to look for the mapping
    mapping: str
    attributes: dict[str, str] = {}
    overrides: list[raw.OverrideRow] = []  # later items take precedence
    parameters: Values = {}


def build_job_id(folder: Folder, kind: str, *names: str) -> str:
    """Named like the path in PowerCenter's navigator: informatica:REP/Sales/Workflows/wf_night/s_orders."""
    return "/".join((f"{TOOL_NAME}:{folder.path}", f"{kind.capitalize()}s", *names))


@dataclass(eq=False)
class TaskInvocation:
    """One occurrence of a workflow, worklet or session in a workflow, or a standalone one."""

    design: Design  # the top-level design object that contains the task
    task: WorkflowTask
    base_id: str
    instance: TaskInstance | None = None
    parent: TaskInvocation | None = None
    children: dict[str, TaskInvocation] = field(default_factory=dict)  # by task instance name
    parameters: Values = field(default_factory=dict)
    settings_digest: bytes = b""  # equal for invocations with the same settings
    id: str = ""
    is_truncated: bool = False

    @property
    def name(self) -> str:
        return self.instance.row.name if self.instance else self.task.row.name

    @property
    def ancestry(self) -> list[TaskInvocation]:
        """The invocations from the root down to this one."""
        return [*self.parent.ancestry, self] if self.parent else [self]

    @property
    def path(self) -> str:
        return ".".join(invocation.name for invocation in self.ancestry)

    @property
    def properties(self) -> Properties:
        task_properties = self.task.properties
        if self.instance is None:
            return task_properties
        instance_properties = self.instance.properties
        replaced = {command.component for command in instance_properties.commands}
        return Properties(
            task_properties.attributes | instance_properties.attributes,
            task_properties.overrides + instance_properties.overrides,
            task_properties.variables | instance_properties.variables,
            [command for command in task_properties.commands if command.component not in replaced]
            + instance_properties.commands,
        )

    def build_job(self) -> Job:
        """Return the job, without writes or steps."""
        row, (root, *descendants) = self.task.row, self.ancestry
        start_arguments = {}
        if root.task.row.type == "Workflow":
            start_arguments = {"folder": root.design.folder.name, "workflow": root.name}
            if descendants:
                start_arguments["task"] = ".".join(invocation.name for invocation in descendants)
        return Job(
            self.id,
            row.name,
            row.type.lower(),
            TOOL_NAME,
            location=self.design.origin,
            comment=row.description,
            changed=self.design.changed,
            start=start_arguments,
            scheduled=bool(row.scheduled),
        )

    def build_load(self) -> SessionLoad:
        row, properties = self.task.row, self.properties
        folder = self.design.folder.get_sibling(row.mapping_folder)
        settings = properties.attributes, properties.overrides, self.parameters
        return SessionLoad(self.build_job(), folder, row.mapping, *settings)


class SessionPlanner:
    def __init__(self, designs: Iterable[Design], files: ParameterFiles) -> None:
        self._files = files
        self._designs = sorted(designs, key=lambda design: (design.folder, design.name))
        self._reusable = registry.index_designs(self._designs)
        self.invocations: list[TaskInvocation] = []
        self._remaining_invocations = 0
        self._expand_roots()
        self._assign_ids()

    def find_reusable_design(self, kind: str, folder: Folder, name: str) -> Design | None:
        keys = (
            registry.build_key(kind, candidate_folder, name)
            for candidate_folder in (folder, Folder("", folder.name))
        )
        return next(filter(None, map(self._reusable.get, keys)), None)

    def resolve_task(
        self, instance: TaskInstance, parent: TaskInvocation
    ) -> tuple[Design, WorkflowTask, str] | None:
        """Return the design that contains the task of `instance`, the task, and its job id."""
        row = instance.row
        if not row.reusable and (local_task := parent.task.tasks.get(row.task.upper())):
            return parent.design, local_task, f"{parent.base_id}/{local_task.row.name}"
        design = self.find_reusable_design(row.type, parent.design.folder, row.task)
        if design is None or not isinstance(design.body, WorkflowTask):
            return None
        return design, design.body, build_job_id(design.folder, design.kind, design.name)

    def iter_standalone_loads(self, loads: Iterable[SessionLoad], catalog: Catalog) -> Iterator[SessionLoad]:
        """Yield a load for each mapping that none of `loads` runs."""
        executed_mapping_ids = {
            id(registry.find_design(catalog, "MAPPING", load.folder, load.mapping, MappingDesign).body)
            for load in loads
        }
        for design in self._designs:
            mapping = design.body
            is_standalone = (
                design.kind == "MAPPING" and not design.excluded and id(mapping) not in executed_mapping_ids
            )
            if is_standalone and isinstance(mapping, MappingDesign):
                mapping_job_id = build_job_id(design.folder, design.kind, design.name)
                job = Job(
                    mapping_job_id,
                    design.name,
                    "mapping",
                    TOOL_NAME,
                    design.origin,
                    None,
                    mapping.description,
                )
                yield SessionLoad(
                    job, design.folder, design.name, parameters=self._files.find_by_headings(())
                )

    def _expand_roots(self) -> None:
        for kind in JOB_TYPES:
            tasks = [
                task_design
                for task_design in self._designs
                if task_design.kind == kind and not task_design.excluded
            ]
            nested_names = {
                invocation.task.upper()
                for task_design in tasks
                for invocation in _get_reusable_instances(task_design)
                if invocation.type == kind
            }
            expanded_ids = {invocation.base_id for invocation in self.invocations}
            for design in sorted(tasks, key=lambda design: design.name.upper() in nested_names):
                base_id = build_job_id(design.folder, kind, design.name)
                if base_id not in expanded_ids and isinstance(design.body, WorkflowTask):
                    start_index, self._remaining_invocations = len(self.invocations), MAX_INVOCATIONS
                    self._expand_invocation(TaskInvocation(design, design.body, base_id))
                    expanded_ids.update(invocation.base_id for invocation in self.invocations[start_index:])

    def _expand_invocation(self, invocation: TaskInvocation) -> None:
        self.invocations.append(invocation)
        self._remaining_invocations -= 1
        invocation.parameters = self._resolve_parameters(invocation)
        ancestor_ids = {ancestor.base_id for ancestor in invocation.ancestry}
        for instance in invocation.task.instances:
            resolved = self.resolve_task(instance, invocation) if instance.row.type in JOB_TYPES else None
            if resolved and (
                resolved[2] in ancestor_ids
                or self._remaining_invocations <= 0
                or len(ancestor_ids) > MAX_WORKLET_DEPTH
            ):
                invocation.is_truncated = True
            elif resolved:
                invocation.children[instance.row.name] = child = TaskInvocation(
                    *resolved, instance, invocation
                )
                self._expand_invocation(child)
        if invocation.task.row.type == "Session":
            instance_properties = invocation.instance.properties if invocation.instance else Properties()
            overrides = [
                (override.instance, override.type, override.name, override.value, override.partition)
                for override in instance_properties.overrides
            ]
            invocation.settings_digest = compute_digest(
                (instance_properties.attributes, overrides, invocation.parameters)
            )
        else:
            invocation.settings_digest = compute_digest(
                [child.settings_digest for child in invocation.children.values()]
            )

    def _assign_ids(self) -> None:
        variants: dict[str, dict[bytes, TaskInvocation]] = defaultdict(dict)
        for invocation in self.invocations:
            variants[invocation.base_id].setdefault(invocation.settings_digest, invocation)
        for invocation in self.invocations:
            first_by_digest = variants[invocation.base_id]
            invocation.id = (
                invocation.base_id
                if len(first_by_digest) == 1
                else f"{invocation.base_id} in {first_by_digest[invocation.settings_digest].path}"
            )

    def _resolve_parameters(self, invocation: TaskInvocation) -> Values:
        """Return file parameters, plus the variables of a workflow or worklet or a session's assignments."""
        parent_parameters = invocation.parent.parameters if invocation.parent else {}
        variables, file_parameters = (
            invocation.properties.variables,
            self._read_file_parameters(invocation, parent_parameters),
        )
        if invocation.task.row.type != "Session":
            return {name: value for name, value in variables.items() if value} | file_parameters
        assigned_values = {name: parent_parameters.get(origin.upper()) for name, origin in variables.items()}
        return file_parameters | {name: value for name, value in assigned_values.items() if value}

    def _read_file_parameters(self, invocation: TaskInvocation, parent_parameters: Values) -> Values:
        """The workflow's file overrides the session's, unless it sets `$PMMergeSessParamFile`."""
        names: dict[str, list[str]] = {kind: [] for kind in JOB_TYPES}
        for ancestor in invocation.ancestry:
            names[ancestor.task.row.type].append(ancestor.name)
        workflow, session = "".join(names["Workflow"]), "".join(names["Session"])
        headings = build_headings(
            invocation.ancestry[0].design.folder.name, workflow, names["Worklet"], session
        )
        paths = (
            ancestor.properties.attributes.get(attributes.PARAMETER_FILE) for ancestor in invocation.ancestry
        )
        file_values = (
            self._files.find_by_path(expand_parameters(path, parent_parameters.get), headings)
            for path in paths
            if path
        )
        layers = [values for values in file_values if values is not None] or [
            self._files.find_by_headings(headings)
        ]
        if layers[0].get("$PMMERGESESSPARAMFILE", "").strip().upper() != "TRUE":
            layers.reverse()
        return {name: value for values in layers for name, value in values.items()}


def _get_reusable_instances(design: Design) -> list[raw.TaskInstanceRow]:
    invocations = design.body.instances if isinstance(design.body, WorkflowTask) else []
    return [invocation.row for invocation in invocations if invocation.row.reusable]
