package gpucc.backend.allocate;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.encoding.DualIssue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Which webs should get odd registers and which even ones, so that neighbouring instructions can
 * issue as a VOPD pair: its results must differ in parity, and so must the sources of each port.
 *
 * <p>Pairs are taken greedily, innermost loops first, unless they contradict earlier ones. A
 * union-find holds what they imply: each web knows whether its parity differs from its parent's.
 */
final class Parities {
  static final int ANY = -1;

  /** How far back an instruction looks for its partner. */
  private static final int WINDOW = 4;

  private final MachineFunction function;
  private final Coalescer coalescer;

  // By the id of a web's first member.
  private final int[] parents;
  private final int[] differences;
  private final int[] sizes;

  /** For a root, once a web of its set has been placed. */
  private final int[] settled;

  /** The roots that the pair on trial has put under another. */
  private final List<Integer> tentative = new ArrayList<>();

  Parities(MachineFunction function, Coalescer coalescer) {
    this.function = function;
    this.coalescer = coalescer;
    int count = function.temps().size();
    parents = new int[count];
    differences = new int[count];
    sizes = new int[count];
    settled = new int[count];
    Arrays.setAll(parents, id -> id);
    Arrays.fill(sizes, 1);
    List<MachineBlock> blocks = new ArrayList<>(function.blocks());
    blocks.sort(Comparator.comparingInt(block -> -block.loopDepth()));
    for (MachineBlock block : blocks) pairUp(block.insts());
  }

  /** Starts an attempt at placing the webs. */
  void forgetPlaces() {
    Arrays.fill(settled, ANY);
  }

  /** The parity that a web's first register should have, or {@link #ANY}. */
  int wantedBy(Web web) {
    int ofRoot = settled[root(idOf(web))];
    return ofRoot == ANY ? ANY : ofRoot ^ differenceFromRoot(idOf(web));
  }

  void notePlace(Web web, int first) {
    int root = root(idOf(web));
    if (settled[root] == ANY) settled[root] = (first & 1) ^ differenceFromRoot(idOf(web));
  }

  private void pairUp(List<Inst> insts) {
    boolean[] open = new boolean[insts.size()];
    for (int i = 0; i < insts.size(); i++) {
      Inst later = insts.get(i);
      open[i] = isCandidate(later);
      for (int k = i - 1; open[i] && k >= Math.max(0, i - WINDOW); k--) {
        Inst earlier = insts.get(k);
        if (earlier.isMemoryFormat() || feeds(earlier, later)) break;
        if (open[k] && tryPair(earlier, later)) {
          open[k] = false;
          open[i] = false;
        }
      }
    }
  }

  private boolean isCandidate(Inst inst) {
    if (!inst.isValu()
        || !inst.modifiers().equals(Modifiers.NONE)
        || inst.is(Opcode.V_CNDMASK_B32)
        || inst.results().length != 1
        || !(inst.results()[0] instanceof Slice result)) {
      return false;
    }
    if (!inst.is(Opcode.V_FMA_F32)) return DualIssue.number(inst.opcode(), function.target()) >= 0;
    return inst.sources()[2] instanceof Slice addend
        && addend.isVector()
        && idOf(addend) == idOf(result);
  }

  private static boolean feeds(Inst earlier, Inst later) {
    for (Arg result : earlier.results()) {
      for (Arg source : later.sources()) {
        if (result instanceof Slice a && source instanceof Slice b && a.temp() == b.temp()) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean tryPair(Inst x, Inst y) {
    if (isSecondOnly(x) && isSecondOnly(y)) return false;
    boolean commutes = hasTwoVgprs(x) || hasTwoVgprs(y);
    for (int crossed = 0; crossed < (commutes ? 2 : 1); crossed++) {
      tentative.clear();
      if (separate(x.results()[0], y.results()[0])
          && separate(port(x, 0), port(y, crossed))
          && separate(port(x, 1), port(y, 1 - crossed))) {
        return true;
      }
      for (int child : tentative.reversed()) {
        sizes[parents[child]] -= sizes[child];
        parents[child] = child;
      }
    }
    return false;
  }

  private boolean isSecondOnly(Inst inst) {
    return DualIssue.isSecondOnly(inst.opcode(), function.target());
  }

  private static boolean hasTwoVgprs(Inst inst) {
    return port(inst, 0).isVector() && port(inst, 1).isVector();
  }

  private static Arg port(Inst inst, int index) {
    return index < inst.sources().length ? inst.sources()[index] : new Arg.Undef(1);
  }

  /** Gives two words different parities, unless they must have the same. */
  private boolean separate(Arg one, Arg other) {
    if (!(one instanceof Slice a && a.isVector() && other instanceof Slice b && b.isVector())) {
      return true;
    }
    int first = root(idOf(a));
    int second = root(idOf(b));
    int difference = 1 ^ differenceFromRoot(a) ^ differenceFromRoot(b);
    if (first == second) return difference == 0;
    int child = sizes[first] < sizes[second] ? first : second;
    parents[child] = first + second - child;
    differences[child] = difference;
    sizes[parents[child]] += sizes[child];
    tentative.add(child);
    return true;
  }

  private int root(int id) {
    int at = id;
    while (parents[at] != at) at = parents[at];
    return at;
  }

  private int differenceFromRoot(Slice word) {
    return (coalescer.offset(word.temp()) + word.offset() + differenceFromRoot(idOf(word))) & 1;
  }

  private int differenceFromRoot(int id) {
    int difference = 0;
    for (int at = id; parents[at] != at; at = parents[at]) difference ^= differences[at];
    return difference;
  }

  private int idOf(Slice slice) {
    return idOf(coalescer.webOf(slice));
  }

  private static int idOf(Web web) {
    return web.members.getFirst().id();
  }
}
