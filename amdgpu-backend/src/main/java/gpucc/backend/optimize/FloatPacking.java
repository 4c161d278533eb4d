package gpucc.backend.optimize;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MachineBlock;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.Slice;
import gpucc.backend.optimize.PairPlan.Seat;
import gpucc.isa.Family;
import gpucc.isa.Feature;
import gpucc.isa.InlineConstants;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.OperandType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins two independent float additions, multiplications or fused ones into one packed instruction,
 * which has the rate of either. It goes top-down, and packs only where no operand has to be moved.
 */
public final class FloatPacking {
  private static final int REACH = 64;
  private static final int MOST_TRIED = 12;
  private static final int UNFIT = -1;

  /** One lane of a packed operation: its sources, and one bit for each that is negated. */
  private record Half(Opcode packed, Slice result, List<Arg> sources, int neg) {
    static @Nullable Opcode packedForm(Inst inst) {
      if (inst.is(Opcode.V_FMA_F32)) return Opcode.V_PK_FMA_F32;
      if (inst.is(Opcode.V_MUL_F32)) return Opcode.V_PK_MUL_F32;
      boolean sum =
          inst.is(Opcode.V_ADD_F32) || inst.is(Opcode.V_SUB_F32) || inst.is(Opcode.V_SUBREV_F32);
      return sum ? Opcode.V_PK_ADD_F32 : null;
    }

    static @Nullable Half of(Inst inst) {
      Modifiers modifiers = inst.modifiers();
      if (modifiers.abs() != 0
          || modifiers.clamp()
          || modifiers.dpp() != null
          || modifiers.sdwa() != null) {
        return null;
      }
      Opcode packed = packedForm(inst);
      if (packed == null) return null;
      int flipped = inst.is(Opcode.V_SUB_F32) ? 2 : inst.is(Opcode.V_SUBREV_F32) ? 1 : 0;
      return new Half(
          packed, (Slice) inst.results()[0], List.of(inst.sources()), modifiers.neg() ^ flipped);
    }

    Half commuted() {
      List<Arg> swapped =
          sources.size() == 2
              ? List.of(sources.get(1), sources.get(0))
              : List.of(sources.get(1), sources.get(0), sources.get(2));
      return new Half(packed, result, swapped, (neg & 4) | (neg & 1) << 1 | (neg >> 1 & 1));
    }
  }

  private final MachineFunction function;
  private final PairPlan plan;
  private final Reordering reordering;
  private final Set<Inst> postponed = new HashSet<>();

  private FloatPacking(MachineFunction function) {
    this.function = function;
    this.plan = new PairPlan(function);
    this.reordering = new Reordering();
  }

  public static void run(MachineFunction function) {
    if (!function.target().has(Opcode.V_PK_FMA_F32)) return;
    FloatPacking pass = new FloatPacking(function);
    for (MachineBlock block : function.blocks()) pass.visit(block);
  }

  private void visit(MachineBlock block) {
    List<Inst> done = new ArrayList<>();
    List<Inst> window = new ArrayList<>();
    List<Inst> all = block.insts();
    for (int next = 0; next < all.size() || !window.isEmpty(); ) {
      while (next < all.size() && window.size() < REACH) window.add(all.get(next++));
      if (!packFirst(window, done)) done.add(window.removeFirst());
    }
    block.setInsts(done);
  }

  private boolean packFirst(List<Inst> window, List<Inst> done) {
    Half first = Half.of(window.getFirst());
    if (first == null) return false;
    int bestScore = UNFIT;
    int good = first.sources().size();
    int bestIndex = 0;
    Half bestHalf = first;
    for (int i = 1, tried = 0; i < window.size() && tried < MOST_TRIED && bestScore < good; i++) {
      Half other = Half.packedForm(window.get(i)) == first.packed() ? Half.of(window.get(i)) : null;
      if (other == null) continue;
      tried++;
      for (Half second : List.of(other, other.commuted())) {
        int score = score(first, second);
        if (score <= bestScore || !reordering.canJoinFirst(window, i)) continue;
        Half low = isHigh(first.result()) ? second : first;
        if (misreads(low) && misreads(low.commuted())) continue;
        bestScore = score;
        bestIndex = i;
        bestHalf = second;
      }
    }
    if (bestScore == UNFIT) return false;
    Inst original = window.getFirst();
    List<Inst> inputs = reordering.hoistInputs(window, bestIndex);
    boolean packable = false;
    for (Inst input : inputs) packable |= Half.of(input) != null;
    if (packable && postponed.add(original)) {
      // They may find partners of their own, which would be better than what this pair binds them
      // to.
      window.addAll(0, inputs);
      return true;
    }
    done.addAll(inputs);
    window.remove(bestIndex - inputs.size());
    window.removeFirst();
    boolean reversed = isHigh(first.result());
    Half low = reversed ? bestHalf : first;
    Half high = reversed ? first : bestHalf;
    if (misreads(low)) emit(low.commuted(), high.commuted(), original, done);
    else emit(low, high, original, done);
    return true;
  }

  private boolean isHigh(Arg word) {
    Seat seat = word instanceof Slice slice ? plan.seatOf(slice) : null;
    return seat != null && seat.isHigh();
  }

  /** Whether this operation would go wrong in the low lane, with its sources where they are. */
  private boolean misreads(Half low) {
    int select = 0;
    for (int i = 0; i < low.sources().size(); i++) {
      if (isHigh(low.sources().get(i))) select |= 1 << i;
    }
    return misreads(low.packed(), select);
  }

  /** Whether the target has an erratum for this {@code op_sel}. */
  private boolean misreads(Opcode packed, int select) {
    return function.target().has(Feature.PACKED_FLOATS_MISREAD_HIGH_WORDS)
        && (packed == Opcode.V_PK_FMA_F32 ? select > 1 : select == 2);
  }

  /** How many operands are in pairs already, or {@link #UNFIT} if one would need a move. */
  private int score(Half first, Half second) {
    int score = fit(first.result(), second.result());
    int scalars = 0;
    // On gfx1250 both halves read the low word of a scalar pair, whatever op_sel says.
    int scalarLimit = function.target().family() == Family.GFX1250 ? 0 : 1;
    for (int i = 0; i < first.sources().size() && score != UNFIT; i++) {
      Arg a = first.sources().get(i);
      int fit = fit(a, second.sources().get(i));
      if (a instanceof Slice && !a.isVector()) scalars++;
      score = fit == UNFIT || scalars > scalarLimit ? UNFIT : score + fit;
    }
    return score;
  }

  private int fit(Arg first, Arg second) {
    if (first instanceof Arg.Imm constant) {
      return constant.equals(second) && InlineConstants.isInline(constant.bits(), OperandType.F32)
          ? 1
          : UNFIT;
    }
    if (!(first instanceof Slice a) || !(second instanceof Slice b) || a.bank() != b.bank()) {
      return UNFIT;
    }
    Seat one = plan.seatOf(a);
    Seat other = plan.seatOf(b);
    if (one == PairPlan.STRANDED || other == PairPlan.STRANDED) return UNFIT;
    if (plan.origin(a).equals(plan.origin(b))) return 1;
    if (one == null || other == null) return one == other ? 0 : UNFIT;
    return one.sharesPairWith(other) ? 2 : UNFIT;
  }

  private void emit(Half low, Half high, Inst original, List<Inst> done) {
    Arg[] sources = new Arg[low.sources().size()];
    int selectLow = 0;
    int selectHigh = sources.length == 2 ? 4 : 0;
    for (int i = 0; i < sources.length; i++) {
      sources[i] = low.sources().get(i);
      if (!(sources[i] instanceof Slice given)) continue;
      Slice a = plan.origin(given);
      Slice b = plan.origin((Slice) high.sources().get(i));
      plan.seat(a, a.equals(b) ? new Arg.Undef(1) : b);
      // An earlier source may have just seated this one high. It is then copied to a new pair.
      boolean aIsHigh = isHigh(a) && !misreads(low.packed(), selectLow | 1 << i);
      if (aIsHigh) selectLow |= 1 << i;
      if (aIsHigh == a.equals(b)) selectHigh |= 1 << i;
      sources[i] = pair(a, a.equals(b) ? new Arg.Undef(1) : b, aIsHigh, done);
    }
    Slice both = function.newTemp(Bank.VECTOR, 2);
    Modifiers modifiers =
        Modifiers.NONE
            .withOpSel(selectLow)
            .withOpSelHigh(selectHigh)
            .withNeg(low.neg())
            .withNegHigh(high.neg());
    done.add(Inst.of(low.packed(), both, sources).with(modifiers).at(original.line()));
    for (Inst copy :
        List.of(Inst.copy(low.result(), both.word(0)), Inst.copy(high.result(), both.word(1)))) {
      done.add(copy);
      plan.note(copy);
    }
  }

  /** A pair with a word in the given half. The copy that may build it is there to be coalesced. */
  private Slice pair(Slice word, Arg other, boolean isHigh, List<Inst> done) {
    if (word.temp().size() > 1 && word.offset() % 2 == (isHigh ? 1 : 0)) {
      boolean together = other.equals(new Slice(word.temp(), word.offset() ^ 1, 1));
      if (together || other instanceof Arg.Undef) {
        return new Slice(word.temp(), word.offset() & -2, 2);
      }
    }
    Slice pair = function.newTemp(word.bank(), 2);
    Arg[] halves = {pair.word(0), pair.word(1)};
    done.add(new Inst(Inst.Kind.COPY, halves, isHigh ? other : word, isHigh ? word : other));
    return pair;
  }
}
