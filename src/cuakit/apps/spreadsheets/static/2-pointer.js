// The pointer in the grid. A drag is drawn here, and the server hears only of where it ended.
(() => {
  const { sheet } = window;
  const outline = Object.assign(document.createElement("div"), { className: "drag-box", hidden: true });
  document.body.append(outline);
  const areaAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-area]");
  let drag = null;

  function draw(...boxes) {
    const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
    const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
    outline.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
    outline.hidden = false;
  }

  // A drag over cells that starts at `origin`, and gives `end` the area where it is let go.
  function overCells(origin, end) {
    let last = origin;
    return {
      move(event) {
        last = areaAt(event) ?? last;
        draw(...[origin, last].filter((each) => each.isConnected).map((each) => each.getBoundingClientRect()));
      },
      end: () => end(last.dataset.area),
    };
  }

  function resizing(head, start) {
    const box = head.getBoundingClientRect();
    const isColumn = head.role === "columnheader";
    const moved = (event) => (isColumn ? event.clientX - start.clientX : event.clientY - start.clientY);
    return {
      move: (event) => draw({ ...box.toJSON(), [isColumn ? "right" : "bottom"]: isColumn ? event.x : event.y }),
      end(event) {
        const pixels = Math.round(((isColumn ? box.width : box.height) + moved(event)) / head.currentCSSZoom) || 1;
        if (moved(event)) sheet.command("drag_size", head.dataset.area, { pixels });
      },
    };
  }

  function scrolling(track) {
    const box = track.getBoundingClientRect();
    const thumb = track.firstElementChild.getBoundingClientRect();
    const axis = track.dataset.scrolls;
    const size = axis === "y" ? "height" : "width";
    const jump = (event) => {
      const along = (event[axis] - box[axis] - thumb[size] / 2) / Math.max(1, box[size] - thumb[size]);
      sheet.command("scroll", "", { [`to_${axis}`]: along.toFixed(4) });
    };
    return { move: jump, end: jump };
  }

  // Pressing a chart selects it. If it is then dragged, it goes to the cell under its top left corner.
  function movingChart(chart, start) {
    const box = chart.getBoundingClientRect();
    const moved = (event) => new DOMRect(box.x + event.x - start.x, box.y + event.y - start.y, box.width, box.height);
    return {
      move: (event) => draw(moved(event)),
      end(event) {
        const { x, y } = moved(event);
        const isDragged = Math.hypot(x - box.x, y - box.y) > 4;
        const cell = isDragged && document.elementsFromPoint(x + 4, y + 4).find((each) => each.matches(".cell"));
        sheet.command("pick_chart", chart.dataset.key, { to: cell?.dataset?.area });
      },
    };
  }

  function dragFrom(event) {
    const { target } = event;
    const cell = target.closest("[data-area]");
    const from = cell?.dataset.area;
    if (target.closest("[data-scrolls]")) return scrolling(target.closest("[data-scrolls]"));
    if (cell && sheet.wantsReference()) {
      const ends = (to) => [from.split(":")[0], to.split(":").at(-1)];
      return overCells(cell, (to) => sheet.insertReference(to === from ? from : ends(to).join(":")));
    }
    sheet.finish();
    sheet.editor.focus();
    if (target.closest(".chart")) return movingChart(target.closest(".chart"), event);
    if (target.matches(".grip")) return resizing(cell, event);
    if (target.matches(".fill-handle")) {
      return overCells(target.parentElement, (to) => to && sheet.command("drag_fill", to));
    }
    if (!cell) return null;
    if (!event.button) return overCells(cell, (to) => sheet.command("select_cells", from, { to }, event));
    sheet.command("select_cells", from, { for_menu: true });
    return null;
  }

  document.addEventListener("mousedown", (event) => {
    const { target } = event;
    if (target.closest(".sheet") && !target.closest("button, input")) {
      event.preventDefault();
      drag = dragFrom(event);
    } else if (target.matches("[role=tab]") && sheet.wantsReference()) {
      event.preventDefault();
      sheet.leaveSheet();
    } else if (target.matches("[data-field]:not(:focus)")) {
      // The click would put a caret into the text that focusing has just selected.
      event.preventDefault();
      target.focus();
    } else if (!target.matches(".editor, #formula-bar")) sheet.finish();
  });

  document.addEventListener("mousemove", (event) => drag?.move(event));

  document.addEventListener("mouseup", (event) => {
    drag?.end(event);
    drag = null;
    outline.hidden = true;
  });

  document.addEventListener("dblclick", (event) => {
    const { target } = event;
    if (target.matches(".grip")) sheet.command("drag_size", target.parentElement.dataset.area);
    else if (target.matches(".fill-handle")) sheet.command("drag_fill");
    else if (target.matches(".cell")) sheet.begin(sheet.editor);
  });

  function wheel(event) {
    if (!event.target.closest(".sheet")) return;
    const [by_x, by_y] = event.shiftKey ? [event.deltaY || event.deltaX, 0] : [event.deltaX, event.deltaY];
    sheet.command("scroll", "", { by_x, by_y });
  }
  document.addEventListener("wheel", wheel);

  // The server draws as many rows and columns as fit, so it must know the grid's size.
  let reported = "";
  function reportSize() {
    const grid = document.getElementById("window");
    if (!grid) reported = "";
    const [height, width] = [grid?.clientHeight, grid?.clientWidth];
    if (!grid || [grid.dataset.room, reported].includes(`${height},${width}`)) return;
    reported = `${height},${width}`;
    sheet.command("scroll", "", { height, width });
  }
  page.afterDraw(reportSize);
  addEventListener("resize", reportSize);
})();
