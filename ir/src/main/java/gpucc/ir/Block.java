package gpucc.ir;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * A basic block: phis, other instructions, then one terminator. Terminators keep the predecessor
 * lists up to date; whoever changes an edge mends the phis. While iterating over a block, the
 * current instruction may be erased or moved, and instructions inserted next to it are not visited.
 */
public final class Block implements Iterable<Instruction> {
  private final Function function;
  private final String name;
  int id;
  @Nullable Instruction first;
  @Nullable Instruction last;
  final List<Block> predecessors = new ArrayList<>(2);
  private boolean erased;

  Block(Function function, int id, String name) {
    this.function = function;
    this.id = id;
    this.name = name;
  }

  public Function function() {
    return function;
  }

  /** An index for side tables, below {@link Function#blockCount}. */
  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  public boolean isEmpty() {
    return first == null;
  }

  public boolean isErased() {
    return erased;
  }

  public Instruction first() {
    if (first == null) throw new IllegalStateException(this + " is empty");
    return first;
  }

  public boolean isTerminated() {
    return last != null && last.op().isTerminator();
  }

  public Instruction terminator() {
    if (last == null || !last.op().isTerminator()) {
      throw new IllegalStateException(this + " has no terminator");
    }
    return last;
  }

  public boolean hasPhis() {
    return first != null && first.op() == Op.PHI;
  }

  /** A copy of the list of phis. */
  public List<Instruction> phis() {
    if (!hasPhis()) return List.of();
    List<Instruction> phis = new ArrayList<>();
    for (Instruction i = first; i != null && i.op() == Op.PHI; i = i.next) phis.add(i);
    return phis;
  }

  public Instruction firstNonPhi() {
    Instruction instruction = first;
    while (instruction != null && instruction.op() == Op.PHI) instruction = instruction.next;
    if (instruction == null) throw new IllegalStateException(this + " has no terminator");
    return instruction;
  }

  /** Each predecessor once. The list is live and read-only: copy it before changing edges. */
  public List<Block> predecessors() {
    return predecessors;
  }

  /** The terminator's targets, in its order and with any repeats; an immutable list. */
  public List<Block> successors() {
    return last == null ? List.of() : last.successors();
  }

  /** Puts an instruction, new or from any block of this function, at the end. */
  public void append(Instruction instruction) {
    instruction.place(this, null);
  }

  /** Puts an instruction, new or from any block of this function, at the start. */
  public void prepend(Instruction instruction) {
    instruction.place(this, first);
  }

  /** Makes the phis say that what came from {@code from} comes from {@code to}. */
  public void replacePhiPredecessor(Block from, Block to) {
    for (Instruction i = first; i != null && i.op() == Op.PHI; i = i.next) {
      i.setIncomingBlock(i.incomingIndex(from), to);
    }
  }

  /** Takes a former predecessor out of the phis. */
  public void removePhiPredecessor(Block predecessor) {
    for (Instruction i = first; i != null && i.op() == Op.PHI; i = i.next) {
      int index = i.incomingIndex(predecessor);
      if (index >= 0) i.removeIncoming(index);
    }
  }

  /**
   * Moves {@code start} and all that follows into a new block, mends the successors' phis, and
   * returns that block. This block is left without a terminator.
   */
  public Block splitAt(Instruction start, String name) {
    Block tail = function.addBlock(name);
    for (Instruction i = start; i != null; ) {
      Instruction next = i.next;
      tail.append(i);
      i = next;
    }
    for (Block successor : tail.successors()) {
      if (successor.hasPhis() && successor.first().incomingIndex(this) >= 0) {
        successor.replacePhiPredecessor(this, tail);
      }
    }
    return tail;
  }

  /** Deletes the block and its entries in its successors' phis. Remaining uses become undef. */
  public void erase() {
    for (Block successor : successors()) successor.removePhiPredecessor(this);
    while (last != null) {
      Instruction instruction = last;
      if (!instruction.isUnused()) instruction.replaceUsesWith(Constant.undef(instruction.type()));
      instruction.erase();
    }
    erased = true;
    function.blockErased();
  }

  @Override
  public Iterator<Instruction> iterator() {
    return new Cursor(first);
  }

  @Override
  public String toString() {
    return "%" + (name.isEmpty() ? "b" : name + ".") + id;
  }

  private static final class Cursor implements Iterator<Instruction> {
    private @Nullable Instruction upcoming;

    Cursor(@Nullable Instruction first) {
      upcoming = first;
    }

    @Override
    public boolean hasNext() {
      // An erased instruction keeps its link, so erasing ahead of the cursor is harmless.
      while (upcoming != null && upcoming.isErased()) upcoming = upcoming.next;
      return upcoming != null;
    }

    @Override
    public Instruction next() {
      Instruction current = hasNext() ? upcoming : null;
      if (current == null) throw new NoSuchElementException();
      upcoming = current.next;
      return current;
    }
  }
}
