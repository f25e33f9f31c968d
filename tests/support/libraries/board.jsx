import { DragDropContext, Draggable, Droppable } from "@hello-pangea/dnd";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { toast, ToastContainer } from "react-toastify";

function Column({ name, cards }) {
  return (
    <Droppable droppableId={name}>
      {(list) => (
        <section aria-label={name} ref={list.innerRef} {...list.droppableProps} style={{ width: 260, height: 300, background: "#eee" }}>
          {cards.map((card, index) => (
            <Draggable key={card} draggableId={card} index={index}>
              {(item) => (
                <div ref={item.innerRef} {...item.draggableProps} {...item.dragHandleProps}>
                  <div style={{ padding: 16, background: "gold" }}>{card}</div>
                </div>
              )}
            </Draggable>
          ))}
          {list.placeholder}
        </section>
      )}
    </Droppable>
  );
}

function Board() {
  const [places, setPlaces] = useState({ Crate: "Planned", Barrel: "Planned" });
  function drop({ draggableId, destination }) {
    if (!destination) return;
    setPlaces({ ...places, [draggableId]: destination.droppableId });
    toast(`${draggableId} is ${destination.droppableId}`, { autoClose: 60000 });
  }
  return (
    <DragDropContext onDragEnd={drop}>
      <div style={{ display: "flex", gap: 40 }}>
        {["Planned", "Loaded"].map((name) => (
          <Column key={name} name={name} cards={Object.keys(places).filter((card) => places[card] === name)} />
        ))}
      </div>
      <ToastContainer />
    </DragDropContext>
  );
}

createRoot(document.getElementById("root")).render(<Board />);
