package gpucc.backend.mir;

import java.util.Arrays;
import java.util.List;

/**
 * The words that are live into and out of each block of a function without phis. Each word is
 * traced back from its uses, along the edges of its bank, so the cost is the size of the answer.
 */
public final class Liveness {
  private final IntList[] liveIn;
  private final IntList[] liveOut;
  private final Temp[] owners;

  /** Linked lists, per word, of the blocks that define it or read it from outside. */
  private final int[] firstEvent;

  private final IntList events = new IntList();

  public Liveness(MachineFunction function) {
    List<MachineBlock> blocks = function.blocks();
    liveIn = new IntList[blocks.size()];
    liveOut = new IntList[blocks.size()];
    Arrays.setAll(liveIn, _ -> new IntList());
    Arrays.setAll(liveOut, _ -> new IntList());
    owners = new Temp[function.wordCount()];
    for (Temp temp : function.temps()) {
      Arrays.fill(owners, temp.firstWord(), temp.firstWord() + temp.size(), temp);
    }
    firstEvent = new int[owners.length];
    events.add(0);
    collectEvents(blocks);
    trace(blocks);
  }

  public IntList liveIn(MachineBlock block) {
    return liveIn[block.index()];
  }

  public IntList liveOut(MachineBlock block) {
    return liveOut[block.index()];
  }

  /** The temporary that a word belongs to. */
  public Temp owner(int word) {
    return owners[word];
  }

  private void collectEvents(List<MachineBlock> blocks) {
    int[] definedIn = new int[owners.length];
    int[] readIn = new int[owners.length];
    for (MachineBlock block : blocks) {
      int stamp = block.index() + 1;
      for (Inst inst : block.insts()) {
        for (Arg source : inst.sources()) {
          if (!(source instanceof Slice slice)) continue;
          for (int word = slice.firstWord(); word < slice.firstWord() + slice.size(); word++) {
            if (definedIn[word] != stamp && readIn[word] != stamp) addEvent(word, stamp);
            readIn[word] = stamp;
          }
        }
        for (Arg result : inst.results()) {
          if (!(result instanceof Slice slice)) continue;
          for (int word = slice.firstWord(); word < slice.firstWord() + slice.size(); word++) {
            if (definedIn[word] != stamp) addEvent(word, -stamp);
            definedIn[word] = stamp;
          }
        }
      }
    }
  }

  private void addEvent(int word, int signedStamp) {
    int position = events.size();
    events.add(signedStamp);
    events.add(firstEvent[word]);
    firstEvent[word] = position;
  }

  private void trace(List<MachineBlock> blocks) {
    int[] defines = new int[blocks.size()];
    int[] markedIn = new int[blocks.size()];
    int[] markedOut = new int[blocks.size()];
    IntList work = new IntList();
    for (int word = 0; word < owners.length; word++) {
      int stamp = word + 1;
      int firstDefinition = Integer.MAX_VALUE;
      for (int at = firstEvent[word]; at != 0; at = events.get(at + 1)) {
        int event = events.get(at);
        if (event > 0) {
          work.add(event - 1);
        } else {
          defines[-event - 1] = stamp;
          firstDefinition = -event - 1;
        }
      }
      boolean linear = owners[word].bank().isLinear();
      while (!work.isEmpty()) {
        int index = work.removeLast();
        // A wave may skip a definition and its uses together; nothing is live before the first.
        if (markedIn[index] == stamp || index <= firstDefinition) continue;
        markedIn[index] = stamp;
        liveIn[index].add(word);
        for (MachineBlock predecessor : blocks.get(index).predecessors(linear)) {
          int from = predecessor.index();
          if (markedOut[from] == stamp || from < firstDefinition) continue;
          markedOut[from] = stamp;
          liveOut[from].add(word);
          if (defines[from] != stamp) work.add(from);
        }
      }
    }
  }
}
