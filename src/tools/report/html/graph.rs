//! Draws a graph as SVG.

use std::collections::BTreeSet;

use super::{anchor_id, each, escape};
use crate::tools::report::{Graph, GraphNode};

const BOX_WIDTH: usize = 148;
const BOX_HEIGHT: usize = 46;
const COLUMN_PITCH: usize = BOX_WIDTH + 64;
const ROW_PITCH: usize = BOX_HEIGHT + 18;
/// Room for the arrows that turn back.
const MARGIN: usize = 12;

/// The top left corner of a node's box.
#[derive(Clone, Copy)]
struct Corner {
    x: usize,
    y: usize,
}

pub(super) fn picture(graph: &Graph) -> String {
    let corners = lay_out(&graph.nodes);
    let width = corners.iter().map(|corner| corner.x).max().unwrap_or(0) + BOX_WIDTH + MARGIN;
    let height = corners.iter().map(|corner| corner.y).max().unwrap_or(0) + BOX_HEIGHT + MARGIN;
    // On a narrow page the picture shrinks while it can still be read, and then scrolls.
    let narrowest = width * 3 / 4;
    let placed = || graph.nodes.iter().zip(corners.iter().copied());
    let ends = placed().flat_map(|(node, from)| node.arrows.iter().map(move |&to| (from, to)));
    let arrows = each(ends, |(from, to)| arrow(from, corners[to]));
    let boxes = each(placed(), |(node, corner)| node_box(node, corner));
    let description = escape(graph.description);
    format!(
        r#"<div class="picture"><svg viewBox="0 0 {width} {height}" width="{width}" height="{height}" style="min-width:{narrowest}px" role="group" aria-label="{description}">
<defs><marker id="arrowhead" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z"/></marker></defs>
{arrows}{boxes}</svg></div>"#
    )
}

/// Every other column is set half a row lower, so that an arrow across it can pass between boxes.
fn lay_out(nodes: &[GraphNode]) -> Vec<Corner> {
    let used: BTreeSet<usize> = nodes.iter().map(|node| node.column).collect();
    let mut boxes_so_far = vec![0; used.len()];
    let place = |node: &GraphNode| {
        let column = used.range(..node.column).count();
        let row = boxes_so_far[column];
        boxes_so_far[column] += 1;
        let y = MARGIN + row * ROW_PITCH + column % 2 * ROW_PITCH / 2;
        Corner { x: MARGIN + column * COLUMN_PITCH, y }
    };
    nodes.iter().map(place).collect()
}

fn arrow(from: Corner, to: Corner) -> String {
    let start_x = from.x + BOX_WIDTH;
    let start_y = from.y + BOX_HEIGHT / 2;
    let end_y = to.y + BOX_HEIGHT / 2;
    let path = if to.x > from.x {
        let bend = to.x - (COLUMN_PITCH - BOX_WIDTH);
        let middle = bend.midpoint(to.x);
        format!("M{start_x} {start_y}H{bend}C{middle} {start_y} {middle} {end_y} {} {end_y}", to.x)
    } else {
        // Over the top of the box, and into it from above.
        let outside = start_x + MARGIN / 2;
        let above = to.y + 2 - MARGIN;
        format!("M{start_x} {start_y}H{outside}V{above}H{}V{}", to.x + BOX_WIDTH / 2, to.y)
    };
    format!(r##"<path class="arrow" d="{path}" marker-end="url(#arrowhead)"/>"##)
}

fn node_box(node: &GraphNode, Corner { x, y }: Corner) -> String {
    let class = if node.column == 0 { "first" } else { "later" };
    let (id, title, detail) = (anchor_id(&node.link), escape(&node.title), escape(&node.detail));
    let (middle, title_y, detail_y) = (x + BOX_WIDTH / 2, y + 20, y + 37);
    format!(
        r##"<a href="#{id}" class="{class}"><rect x="{x}" y="{y}" width="{BOX_WIDTH}" height="{BOX_HEIGHT}" rx="7"/><text x="{middle}" y="{title_y}">{title}</text><text class="detail" x="{middle}" y="{detail_y}">{detail}</text></a>"##
    )
}
