"""Runs the stages whose inputs have changed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import bpy
from bpy.types import Depsgraph, Material, Scene, World

from ...blender import compressing, ownership, working_space
from ...blender.ownership import is_editable
from ...core.forecast.forecast import Forecast
from ...nodes.common.fog import haze
from ..data import frames, store
from ..materials import outputs, world
from ..output import sound
from ..rig import keyframe_holder
from ..shelter import ground_map
from . import shader_pruning, stages
from .contents import Contents, evaluate
from .stages import Stage, Update
from .state import ANY, AREAS, GEOMETRY, state_of, states, working


def _is_stale(stage: Stage, update: Update) -> bool:
    is_wanted = update.scene.genshin_weather.enabled or not stage.is_drawn
    return is_wanted and (
        stage.name not in update.state.inputs or stage.inputs(update) != update.state.inputs[stage.name]
    )


def steps(scene: Scene, chosen: Sequence[Stage], *wanted: int) -> Iterator[None]:
    """The work, in steps between which the interface can run. After any edit it must be started again."""
    update = Update(scene, state := state_of(scene), wanted)
    for stage in chosen:
        if _is_stale(stage, update):
            state.inputs.pop(stage.name, None)
            yield from stage.run(update) or ()
            state.versions[stage.name], state.inputs[stage.name] = stage.version(update), stage.inputs(update)
            yield
    state.problem = ""


@contextmanager
def own_edits(scene: Scene) -> Iterator[None]:
    """What is changed inside this is not taken for an edit of the user's."""
    with working.raised():
        yield
        evaluate(scene)
    state_of(scene).data_counts = _data_counts(scene)


def _data_counts(scene: Scene) -> tuple[object, ...]:
    data, settings = bpy.data, scene.genshin_weather
    counts = map(len, (data.node_groups, data.objects, data.images, data.materials, data.scenes))  # type: ignore[arg-type]
    return *counts, keyframe_holder.is_own(scene), settings.enabled, working_space.name()


def notice_edits(scene: Scene) -> None:
    """Blender reports an edit when it is evaluated, and never that unused data was deleted or appended."""
    evaluate(scene)
    if (state := state_of(scene)).data_counts != (counts := _data_counts(scene)):
        if counts[0] != state.data_counts[0]:
            state.materials.clear()
        state.data_counts = counts
        state.edits[ANY] += 1


def note_updates(scene: Scene, graph: Depsgraph, played: bool) -> None:
    """Counts what an evaluation shows to have been edited. After a frame change, animation shows too."""
    state = state_of(scene)
    state.edits[ANY] += not played
    for update in graph.updates:
        data = update.id.original
        if data.id_type != "OBJECT":
            if (
                not played
                and data.id_type == "NODETREE"
                and not data.is_embedded_data
                and data.type == "SHADER"
            ):
                state.materials.clear()
            elif not played:
                state.materials.pop(data.session_uid, None)
        elif data.session_uid in state.areas:
            state.edits[AREAS] += 1
        elif (update.is_updated_geometry or update.is_updated_transform) and not ownership.role_of(data):
            is_solid, uid = data.type not in {"CAMERA", "LIGHT"}, data.session_uid
            if is_solid and not (played and uid in state.survey.left_out):
                state.edits[GEOMETRY] += 1
                state.edited[uid] = update.is_updated_geometry or state.edited.get(uid, False)


def run_now(scene: Scene, chosen: Sequence[Stage], *wanted: int) -> None:
    for _ in steps(scene, chosen, *wanted):
        pass
    state_of(scene).updates += 1


def _run(scene: Scene, chosen: Sequence[Stage], *wanted: int) -> None:
    with own_edits(scene):
        run_now(scene, chosen, *wanted)


def get_forecast(scene: Scene, *wanted: int) -> Forecast:
    """Next to free when nothing has been edited, so a script can ask about every frame."""
    store.settings_of(scene)
    frames.span(scene, *wanted)
    notice_edits(scene)
    _run(scene, stages.PICTURE, *wanted)
    forecast = state_of(scene).forecast
    assert forecast is not None
    return forecast


def update_scene(scene: Scene, *wanted: int) -> Forecast:
    """Also looks for the edits that Blender does not report, such as those to what is hidden."""
    state_of(scene).edits[ANY] += 1
    return get_forecast(scene, *wanted)


def update_parts(scene: Scene) -> None:
    _run(scene, [stages.PARTS])


def update_sound(scene: Scene) -> None:
    get_forecast(scene)
    _run(scene, [stages.SOUND])


def compress(scene: Scene) -> None:
    """Makes the weather's share of the file small, for a save."""
    with own_edits(scene):
        sound.compress(scene)
        for image in ownership.among(bpy.data.images):
            compressing.repack(image)


def rebuild(scene: Scene) -> None:
    """Forgets all that is known, and reads the scene again."""
    store.settings_of(scene)
    states.pop(scene.session_uid, None)
    ground_map.forget(scene)
    frames.fit_range(scene)
    update_scene(scene)


def release_stale(scene: Scene) -> None:
    """For a scene that draws no weather, where our nodes must not hide an edit to a shared material or world.

    They are put back when a scene with weather is next updated.
    """
    if scene.library or not ownership.find(bpy.data.node_groups, haze.name):
        return
    evaluate(scene)
    with working.raised():
        owners: list[Material | World] = [scene.world, *Contents(scene).materials()]
        for data in filter(None, owners):
            if is_editable(data) and data.node_tree and outputs.is_stale(data.node_tree):
                outputs.remove_ours(data.node_tree)
                for state in states.values():
                    state.materials.pop(data.session_uid, None)
                    state.edits[ANY] += 1


def distrust_all() -> None:
    for state in states.values():
        state.distrust()
        state.forecast = None


def covers(scene: Scene) -> bool:
    return Update(scene, state_of(scene)).is_covered


def is_stale(scene: Scene, *chosen: Stage) -> bool:
    """Also true if data has come or gone, which may concern any stage."""
    update = Update(scene, state_of(scene))
    return update.state.data_counts != _data_counts(scene) or any(
        _is_stale(stage, update) for stage in chosen
    )


def show_preview_or_final(last: Scene | None = None) -> None:
    """Follows a change of `preview.is_on`. Of scenes that share a world, the `last` decides its clouds."""
    known = [scene for scene in store.drawn_scenes() if state_of(scene).forecast and not store.refusal(scene)]
    with working.raised():
        for scene in sorted(known, key=lambda scene: scene == last):
            world.show_sky(scene)
        if known:
            shader_pruning.turn_switches()
