"""The regions that the player can walk, for each way that the solids stand.

They come from the engine's ground. Patches are joined into pieces once for the plots that never
change, and once for each cut of those that do, so that a new layout only has to join a few pieces.
"""

from collections.abc import Hashable, Sequence

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import Rect
from rephrased_sim.engine.space.ground import Fence, Ground, Patch, Shapes, linked
from rephrased_sim.engine.space.plots import Plot
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.solver.budget import Budget
from rephrased_sim.solver.model.spots import Area, Spots, union
from rephrased_sim.solver.model.stances import Stances

# A deck that swings aslant cuts the ground into hundreds of patches, which take long to join.
_PATCHES_OF_A_STATE = 25


@attrs.frozen(eq=False, repr=False)
class Region:
    """Spots that can all be walked between. There is one object for each set of them."""

    area: Area


@attrs.frozen(eq=False, repr=False)
class _Piece:
    patches: list[Patch]
    area: Area


@attrs.frozen(eq=False, repr=False)
class _Cut:
    pieces: list[_Piece]
    joins: list[tuple[_Piece, _Piece]]
    """To the pieces that never change."""


@attrs.frozen(eq=False, repr=False)
class Layout:
    stances: Stances
    """Any that stand this way."""
    ground: Ground
    regions: list[Region]
    free: Area
    """The spots on which the player can stand."""
    groups: list[tuple[Area, list[_Piece]]]


class Layouts:
    def __init__(
        self,
        scene: Scene,
        bounds: Rect,
        spots: Spots,
        movers: dict[Receiver, int],
        stances: Stances,
        budget: Budget,
    ) -> None:
        """`movers` has the index of each solid that can move."""
        self._scene, self._bounds, self._spots, self._movers, self._budget = (
            scene,
            bounds,
            spots,
            movers,
            budget,
        )
        self._regions: dict[Area, Region] = {}
        self._layouts: dict[tuple[int, ...], Layout] = {}
        self._cuts: dict[Hashable, _Cut] = {}
        self._joins: dict[tuple[_Cut, _Cut], list[tuple[_Piece, _Piece]]] = {}

        plots, ground = scene.caches.plots, self._ground(stances)
        inside = plots.overlapping(bounds)
        self._changing: dict[Plot, list[int]] = {
            plot: indexes
            for plot in inside
            if (indexes := [movers[solid] for solid in plot.solids if solid in movers])
        }
        numbers = {plot: number for number, plot in enumerate(self._changing)}
        self._neighbours = [
            (number, numbers[other])
            for plot, number in numbers.items()
            for other in plots.around(plot)
            if numbers.get(other, -1) > number
        ]
        still = [patch for plot in inside if plot not in numbers for patch in ground.patches(plot)]
        self._still = self._pieces(still, ground, stances)
        self._still_piece = {patch: piece for piece in self._still for patch in piece.patches}

    def of(self, stances: Stances) -> Layout:
        key = tuple([stances[index].shape for index in self._movers.values()])
        layout = self._layouts.get(key)
        if layout is None:
            self._budget.spend()
            layout = self._layouts[key] = self._layout(stances)
        return layout

    def region(self, area: Area) -> Region:
        return self._regions.get(area) or self._regions.setdefault(area, Region(area))

    def region_at(self, stances: Stances, place: Vector) -> Region:
        """A sliver that no spot lies on gives a region with none."""
        layout = self.of(stances)
        patch = layout.ground.patch_at(place)
        areas = (
            area
            for area, pieces in layout.groups
            if any(patch in piece.patches for piece in pieces)
        )
        return self.region(next(areas, 0))

    def walkable(self, stances: Stances, start: Vector, fences: Sequence[Fence]) -> Area:
        """Return the spots that can be walked to from a place, within fences."""
        ground = self._ground(stances, fences)
        firsts = filter(None, [ground.patch_at(start)])
        return union(
            self._spots.on_patch(patch, stances) for patch in ground.flood(firsts, self._bounds)
        )

    def _ground(self, stances: Stances, fences: Sequence[Fence] = ()) -> Ground:
        def boxes_of(solid: Receiver) -> Shapes:
            index = self._movers.get(solid)
            return (body(self._scene, solid) if index is None else stances[index].body).boxes

        return Ground(self._scene.caches.plots, boxes_of, fences)

    def _layout(self, stances: Stances) -> Layout:
        ground, cuts = self._ground(stances), []
        for plot, indexes in self._changing.items():
            key = (plot, *[stances[index].shape for index in indexes])
            cuts.append(
                self._cuts.get(key) or self._cuts.setdefault(key, self._cut(plot, ground, stances))
            )
        joins = [join for cut in cuts for join in cut.joins]
        for one, other in self._neighbours:
            pair = cuts[one], cuts[other]
            if pair not in self._joins:
                self._joins[pair] = self._joined(pair[0].pieces, pair[1].pieces)
            joins += self._joins[pair]
        groups = {
            piece: [piece]
            for piece in (*self._still, *(piece for cut in cuts for piece in cut.pieces))
        }
        for piece, neighbour in joins:
            group, other_group = groups[piece], groups[neighbour]
            if group is not other_group:
                if len(group) < len(other_group):
                    group, other_group = other_group, group
                group += other_group
                groups.update(dict.fromkeys(other_group, group))
        whole = [
            (union([member.area for member in group]), group)
            for piece, group in groups.items()
            if group[0] is piece
        ]
        regions = [self.region(area) for area, _ in whole if area]
        return Layout(stances, ground, regions, union([region.area for region in regions]), whole)

    def _cut(self, plot: Plot, ground: Ground, stances: Stances) -> _Cut:
        patches = ground.patches(plot)
        # Poses that differ only away from a plot cut it alike, unless a top in it has moved.
        key = (
            *patches,
            *(
                stances[self._movers[patch.mount]].shape
                for patch in patches
                if patch.mount in self._movers
            ),
        )
        if key not in self._cuts:
            self._budget.spend(len(patches) // _PATCHES_OF_A_STATE)
            pieces = self._pieces(list(patches), ground, stances)
            around = (other for other in ground.plots.around(plot) if other not in self._changing)
            near = [
                patch
                for other in around
                for patch in ground.patches(other)
                if patch in self._still_piece
            ]
            joins = {
                (piece, self._still_piece[other]): None
                for piece in pieces
                for patch in piece.patches
                for other in linked(patch, near, ground.plots.tuning)
            }
            self._cuts[key] = _Cut(pieces, list(joins))
        return self._cuts[key]

    def _pieces(self, patches: list[Patch], ground: Ground, stances: Stances) -> list[_Piece]:
        left, pieces = dict.fromkeys(patches), []
        is_few = len(patches) < 12
        while left:
            members = [left.popitem()[0]]
            for patch in members:
                for other in (
                    linked(patch, patches, ground.plots.tuning) if is_few else ground.links(patch)
                ):
                    if other in left:
                        del left[other]
                        members.append(other)
            pieces.append(
                _Piece(members, union(self._spots.on_patch(patch, stances) for patch in members))
            )
        return pieces

    def _joined(self, ones: list[_Piece], others: list[_Piece]) -> list[tuple[_Piece, _Piece]]:
        tuning = self._scene.stage.tuning
        return [
            (one, other)
            for one in ones
            for other in others
            if any(linked(patch, other.patches, tuning) for patch in one.patches)
        ]
