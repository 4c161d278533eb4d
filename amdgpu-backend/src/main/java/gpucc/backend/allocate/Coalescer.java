package gpucc.backend.allocate;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Convention;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import gpucc.backend.mir.Temp;
import gpucc.isa.Feature;
import gpucc.isa.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Joins the two sides of copies into webs, innermost loops first, wherever their live ranges hold
 * no different values. This is also what puts a tuple's parts in place where they are computed.
 */
final class Coalescer {
  private static final float RARITY = 1e-9f;

  private record Move(Slice to, Slice from, int depth) {}

  private final MachineFunction function;
  private final LiveRanges ranges;
  private final boolean linear;
  private final @Nullable Web[] webs;
  private final int[] offsets;
  private final List<Move> moves = new ArrayList<>();
  private final List<Move> wishes = new ArrayList<>();

  Coalescer(MachineFunction function, LiveRanges ranges, boolean linear) {
    this.function = function;
    this.ranges = ranges;
    this.linear = linear;
    webs = new Web[function.temps().size()];
    offsets = new int[webs.length];
  }

  /** The webs of the register file and of its slots. */
  List<Web> run() {
    for (MachineBlock block : function.blocks()) {
      for (Inst inst : block.insts()) note(inst, block);
    }
    moves.sort((a, b) -> b.depth() - a.depth());
    for (Move move : moves) {
      if (!join(move.to(), move.from())) hint(move);
    }
    // Only the short form can issue in a pair, so there it is worth a longer live range.
    boolean insist = function.target().has(Feature.DUAL_ISSUE);
    for (Move wish : wishes) {
      if (!insist || !join(wish.to(), wish.from())) hint(wish);
    }
    List<Web> result = new ArrayList<>();
    for (Temp temp : function.temps()) {
      Web web = webs[temp.id()];
      if (web == null || web.members.getFirst() != temp) continue;
      web.measure();
      result.add(web);
    }
    return result;
  }

  /** Where a temporary starts within its web. */
  int offset(Temp temp) {
    return offsets[temp.id()];
  }

  private void note(Inst inst, MachineBlock block) {
    int depth = block.loopDepth();
    float weight = inst.isCopy() ? 0.5f : 1;
    weight *= (float) (1L << (3 * Math.min(depth, 8)));
    if (block.isRare()) weight *= RARITY;
    boolean isOther = !inst.isCopy() && !inst.isMatrix();
    count(inst.results(), weight, isOther);
    count(inst.sources(), weight, isOther);
    if (inst.isMatrix() && !linear) {
      webOf((Slice) inst.results()[0]).isSum = true;
      if (inst.sources()[inst.sources().length - 1] instanceof Slice addend) {
        webOf(addend).isSum = true;
      }
    }
    if (inst.isCopy()) {
      for (int i = 0; i < inst.results().length; i++) {
        add(moves, inst.results()[i], inst.sources()[i], depth);
      }
    } else if (inst.is(Opcode.V_FMA_F32)) {
      add(wishes, inst.results()[0], inst.sources()[2], depth); // For the short v_fmac_f32.
    }
  }

  private void add(List<Move> list, Arg result, Arg source, int depth) {
    if (result instanceof Slice to
        && source instanceof Slice from
        && to.bank() == from.bank()
        && to.bank().isLinear() == linear) {
      list.add(new Move(to, from, depth));
    }
  }

  private void count(Arg[] args, float weight, boolean isOther) {
    for (Arg arg : args) {
      if (!(arg instanceof Slice slice) || slice.bank().isLinear() != linear) continue;
      Temp temp = slice.temp();
      Web web = webs[temp.id()];
      if (web == null) {
        LiveRange[] words = new LiveRange[temp.size()];
        for (int i = 0; i < words.length; i++) words[i] = ranges.of(temp.firstWord() + i);
        int alignment = Convention.alignment(function.target(), temp.bank(), temp.size());
        web = new Web(temp, words, alignment);
        webs[temp.id()] = web;
      }
      web.accesses += weight * slice.size();
      if (isOther) web.otherAccesses += weight * slice.size();
    }
  }

  Web webOf(Slice slice) {
    return Objects.requireNonNull(webs[slice.temp().id()]);
  }

  private void hint(Move move) {
    webOf(move.to()).hints.add(new Web.Hint(move.to(), move.from()));
    webOf(move.from()).hints.add(new Web.Hint(move.from(), move.to()));
  }

  private boolean join(Slice first, Slice second) {
    Web outer = webOf(first);
    Web inner = webOf(second);
    int shift = offset(first.temp()) + first.offset() - offset(second.temp()) - second.offset();
    if (outer == inner) return shift == 0;
    if (outer.isPinned() || inner.isPinned()) return false;
    boolean swap =
        outer.size() == inner.size()
            ? outer.members.size() < inner.members.size()
            : outer.size() < inner.size();
    return swap ? absorb(inner, outer, -shift) : absorb(outer, inner, shift);
  }

  private boolean absorb(Web outer, Web inner, int shift) {
    if (shift < 0 || shift + inner.size() > outer.size()) return false;
    int common = Math.min(outer.alignment, inner.alignment);
    if (Math.floorMod(outer.phase + shift - inner.phase, common) != 0) return false;
    for (int i = 0; i < inner.size(); i++) {
      if (outer.words[shift + i].conflictsWith(inner.words[i])) return false;
    }
    for (int i = 0; i < inner.size(); i++) outer.words[shift + i].addAll(inner.words[i]);
    if (inner.alignment > outer.alignment) {
      outer.alignment = inner.alignment;
      outer.phase = Math.floorMod(inner.phase - shift, inner.alignment);
    }
    for (Temp member : inner.members) {
      webs[member.id()] = outer;
      offsets[member.id()] += shift;
    }
    outer.members.addAll(inner.members);
    outer.hints.addAll(inner.hints);
    outer.accesses += inner.accesses;
    outer.otherAccesses += inner.otherAccesses;
    outer.isSum |= inner.isSum;
    return true;
  }
}
