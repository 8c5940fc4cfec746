"""A board to a cut file or a template, chosen by the file's ending."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lightyear.analysis.progress import SILENT, Progress
from lightyear.analysis.rounding import counted
from lightyear.board.model import Board
from lightyear.files.atomic import atomic_write
from lightyear.files.errors import InputError
from lightyear.files.text import quoted
from lightyear.report.export.plan import Plan, loose_parts, plan_of, setting_up

if TYPE_CHECKING:
    from lightyear.report.export.forecast import Forecast

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}


class Exported(NamedTuple):
    summary: str
    warnings: list[str]


def export_board(
    board: Board,
    path: Path,
    paper: str = "a4",
    progress: Progress = SILENT,
    forecast: "Forecast | None" = None,
) -> Exported:
    if (kind := path.suffix.lower()) not in (".svg", ".dxf", ".pdf"):
        raise InputError(f"{path}: the name must end in .svg or .dxf for a cutter, or .pdf for a printer.")
    if paper.lower() not in PAPERS:
        raise InputError(f"--paper must be a4 or letter, not {quoted(paper)}.")
    plan, warnings = plan_of(board), []
    if loose := loose_parts(plan):
        warnings.append(
            f"slots surround {counted(loose, 'part')} of the table, which will come loose when they are cut. "
            "Use a backing sheet, or cut the slots as pockets."
        )
    if kind == ".pdf":
        template = _write_template(plan, path, paper.lower(), progress, forecast)
        return Exported(template.summary, warnings + template.warnings)
    with atomic_write(path) as file:
        if kind == ".dxf":
            from lightyear.report.export.dxf import write_dxf

            write_dxf(plan, file)
        else:
            from lightyear.report.export.svg import write_svg

            write_svg(plan, file)
    width, length = plan.size
    pieces = f"{counted(len(plan.cuts), 'slot')} and {counted(len(plan.obstacles), 'obstacle')}"
    summary = f"{pieces} on a table of {width:,.1f} × {length:,.1f} mm."
    return Exported(" ".join([summary, *setting_up(board)]), warnings)


def sheets_needed(board: Board) -> str:
    from lightyear.report.export.tiles import tile_board

    a4, letter = (len(tile_board(plan_of(board), page).tiles) for page in PAPERS.values())
    return f"{counted(a4, 'sheet')} of A4" + (" or Letter" if letter == a4 else f", or {letter} of Letter")


def _write_template(
    plan: Plan, path: Path, size: str, progress: Progress, forecast: "Forecast | None"
) -> Exported:
    from lightyear.report.export.build_sheet import draw_build_sheet
    from lightyear.report.export.forecast import forecast_of
    from lightyear.report.export.paper import Paper
    from lightyear.report.export.sign import draw_sign
    from lightyear.report.export.tally_sheet import draw_tally_sheet
    from lightyear.report.export.tiles import draw_overview, draw_tiles, tile_board

    tiling = tile_board(plan, PAPERS[size])
    with atomic_write(path) as file:
        forecast = forecast or forecast_of(plan.board, progress)
        paper = Paper(file, PAPERS[size], plan.title)
        draw_overview(paper, plan, tiling, size.title())
        draw_tiles(paper, plan, tiling)
        build_page = paper.pages + 1
        draw_build_sheet(paper, plan, forecast)
        sign_page = paper.pages + 1
        draw_sign(paper, plan)
        tally_page = paper.pages + 1
        draw_tally_sheet(paper, plan, forecast.chances)
        paper.canvas.save()
    summary = (
        f"a map and {counted(len(tiling.tiles), f'{size.title()} sheet')}, the build sheet on page "
        f"{build_page}, the sign on page {sign_page} and the tally sheet on page {tally_page}. Print at 100%."
    )
    lacking = f"the PDF's fonts lack {quoted(''.join(paper.missing))}, so it shows question marks there."
    return Exported(summary, [lacking] if paper.missing else [])
