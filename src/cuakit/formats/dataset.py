"""The files that describe a built dataset: its rows, its provenance and its lock."""

from dataclasses import dataclass, field
from typing import Annotated, NotRequired, Required, TypedDict

from msgspec import Meta

from cuakit.core.fields import described
from cuakit.formats.versions import Format

PROVENANCE_MARK = "cuakit-provenance"
RESTORE = "restore it, or run `cuakit build` if the change is yours"


class Row(TypedDict, total=False):
    """One line of `data/<split>.jsonl`. Our datasets have every field; others need only the required ones."""

    id: Required[Annotated[str, Meta(min_length=1)]]
    instruction: Required[Annotated[str, Meta(min_length=1)]]
    app_type: Annotated[str | None, described("The CUA-Gym site whose state the task uses.")]
    archive_path: Required[str]
    archive_member: Required[Annotated[str, described("The task's folder in the archive.")]]
    task_json_member: str | None
    reward_member: str | None
    setup_file_members: list[str] | None
    initial_url_template: str | None
    url_variable: str | None
    app: Annotated[str | None, described("The app that serves it.")]
    template_id: Annotated[str | None, described("The source that a task shares with its variants.")]
    seed: int | None
    difficulty: str | None
    reference_length: Annotated[int | None, described("The number of actions in the reference solution.")]
    proven: bool | None
    renders: bool | None
    idle_reward: float | None
    reference_reward: float | None
    pixel_reward: float | None
    near_miss_rewards: list[float | None] | None
    clock_independent: bool | None
    detour_rewards: list[float | None] | None


class OwnRow(Row, total=False):
    """A row that `cuakit build` writes. In other people's rows, these fields may be anything."""

    level: int | None
    apps: Annotated[list[str], described("In the order of their tabs.")]
    phenomena: Annotated[list[str], described("Tags for what makes the task hard.")]
    max_steps: Annotated[int | None, described("The task's own step budget.")]
    needs_screenshots: Annotated[bool, described("Whether a fact is only in a picture.")]
    canary: Annotated[str | None, described("Marks a test task, which is not for training.")]


@dataclass(frozen=True, kw_only=True)
class Provenance:
    """`provenance.json`: the SHA-256 hash of each file of a dataset, and of each member of its archives."""

    format: str = PROVENANCE_MARK
    version: str | None = None
    origin: str = ""
    tasks: Annotated[int, described("In the first config.")] = 0
    configs: Annotated[dict[str, int], described("The number of tasks in each.")] = field(
        default_factory=dict
    )
    files: Annotated[dict[str, str], Meta(min_length=1)]
    members: Annotated[dict[str, dict[str, str]], described("By archive.")]


class LockedApp(TypedDict):
    sha256: str
    url_variable: str


class Lock(TypedDict):
    """`environment/lock.json`: the apps that a dataset was built for, and the addresses that its tasks use."""

    kit_version: str
    apps: dict[str, LockedApp]
    programs: NotRequired[Annotated[dict[str, LockedApp], described("Apps that `cuakit install` sets up.")]]
    app_mapping: Annotated[dict[str, str], described("The app that stands in for each CUA-Gym site.")]
    url_variables: Annotated[dict[str, dict[str, str]], described("By placeholder.")]


PROVENANCE = Format(Provenance, "a list of hashes", RESTORE)
LOCK = Format(Lock, "a lock file", RESTORE)
