package gpucc.ir.pack;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.ValueFacts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a word whole where its halves or bytes only pass through phis and selects, to be put
 * together again: a prefetched vector of halves, for example. The pieces of a word are listed from
 * the lowest, and of each only the low bits count.
 */
public final class WordPhis {
  private static final int MOST_CHOICES = 64;

  private final ValueFacts facts;
  private final Map<List<Value>, Value> words = new LinkedHashMap<>();

  private WordPhis(Function function) {
    facts = new ValueFacts(function);
  }

  public static void run(Function function) {
    WordPhis pass = null;
    for (Block block : function.blocks()) {
      for (Instruction it = block.first(); it != null; it = it.next()) {
        if (!it.is(Op.OR) || !it.type().isInt(32) || it.isUnused()) continue;
        if (pass == null) pass = new WordPhis(function);
        List<Value> pieces = pass.piecesOf(it);
        if (pieces != null && areLikeChoices(pieces) && isWhole(pieces, new HashSet<>())) {
          it.replaceUsesWith(pass.wordOf(pieces));
        }
      }
    }
    if (pass != null) pass.words.forEach(WordPhis::replacePieces);
  }

  /** The two or four pieces that a word is concatenated from. */
  private @Nullable List<Value> piecesOf(Instruction word) {
    List<Value> terms = new ArrayList<>(word.operands());
    for (int n = 0; n < terms.size() && terms.size() <= 4; n++) {
      if (terms.get(n).is(Op.OR)) terms.addAll(((Instruction) terms.remove(n--)).operands());
    }
    if (terms.size() != 2 && terms.size() != 4) return null;
    int width = 32 / terms.size();
    Value[] pieces = new Value[terms.size()];
    for (Value term : terms) {
      boolean shifted =
          term instanceof Instruction it && it.is(Op.SHL) && it.operand(1) instanceof Constant.Int;
      long position = shifted ? ((Constant.Int) ((Instruction) term).operand(1)).unsigned() : 0;
      Value piece = shifted ? ((Instruction) term).operand(0) : term;
      Value bare = bare(piece, width);
      if (position % width != 0 || position >= 32 || !isChoice(bare)) return null;
      boolean fits =
          position + width == 32
              || (facts.of(piece).isNonNegative() && facts.of(piece).max() >>> width == 0);
      if (!fits || pieces[(int) position / width] != null) return null;
      pieces[(int) position / width] = bare;
    }
    return Arrays.asList(pieces);
  }

  /** The value without the operations that keep its low bits. */
  private static Value bare(Value value, int width) {
    Value bare = value;
    while (bare instanceof Instruction it && it.operandCount() > 0) {
      Type from = it.operand(0).type();
      boolean keeps =
          switch (it.op()) {
            case BITCAST, ZEXT, SEXT, TRUNC ->
                !from.isVector() && from.bits() >= width && from.bits() <= 32;
            case AND -> it.operand(1).isConstant((1L << width) - 1);
            default -> false;
          };
      if (!keeps) break;
      bare = it.operand(0);
    }
    return bare;
  }

  private static boolean isChoice(Value value) {
    return value.is(Op.PHI) || value.is(Op.SELECT);
  }

  /** Whether they are phis of one block, or selects of one block on one condition. */
  private static boolean areLikeChoices(List<Value> pieces) {
    if (!(pieces.getFirst() instanceof Instruction first) || !isChoice(first)) return false;
    for (Value piece : pieces) {
      if (!(piece instanceof Instruction it) || !it.is(first.op()) || it.block() != first.block()) {
        return false;
      }
      if (it.is(Op.SELECT) && !it.operand(0).equals(first.operand(0))) return false;
    }
    return true;
  }

  /** What like choices choose as the operand with this index in the first of them. */
  private static List<Value> inputs(List<Value> choices, int index) {
    Instruction first = (Instruction) choices.getFirst();
    List<Value> inputs = new ArrayList<>();
    for (Value choice : choices) {
      Instruction it = (Instruction) choice;
      inputs.add(
          bare(
              it.is(Op.PHI) ? it.incomingValue(first.incomingBlock(index)) : it.operand(index),
              32 / choices.size()));
    }
    return inputs;
  }

  /** Whether the pieces are those of one word, whichever way is chosen. */
  private static boolean isWhole(List<Value> pieces, Set<List<Value>> seen) {
    if (source(pieces) != null || !seen.add(pieces)) return true;
    if (!areLikeChoices(pieces) || seen.size() > MOST_CHOICES) return false;
    Instruction first = (Instruction) pieces.getFirst();
    for (int i = first.is(Op.PHI) ? 0 : 1; i < first.operandCount(); i++) {
      if (!isWhole(inputs(pieces, i), seen)) return false;
    }
    return true;
  }

  /** The constant that the pieces make, or the word or float that they are cut from. */
  private static @Nullable Value source(List<Value> pieces) {
    int width = 32 / pieces.size();
    Value lowest = pieces.getFirst();
    long bits = 0;
    for (int n = 0; n < pieces.size(); n++) {
      Value piece = pieces.get(n);
      if (lowest instanceof Constant) {
        switch (piece) {
          case Constant.Int constant ->
              bits |= (constant.value() & ((1 << width) - 1)) << (n * width);
          case Constant.Fp constant ->
              bits |= (constant.bits() & ((1 << width) - 1)) << (n * width);
          case Constant.Undef _ -> {}
          default -> {
            return null;
          }
        }
      } else if (n > 0
          && !(piece instanceof Instruction shift
              && (shift.is(Op.LSHR) || shift.is(Op.ASHR))
              && shift.type().isInt(32)
              && shift.operand(1).isConstant((long) n * width)
              && bare(shift.operand(0), 32) == lowest)) {
        return null;
      }
    }
    return lowest instanceof Constant ? Constant.i32(bits) : lowest;
  }

  private Value wordOf(List<Value> pieces) {
    Value source = source(pieces);
    if (source instanceof Local local && !source.type().isInt(32)) {
      Builder builder = new Builder();
      builder.positionAfter(local);
      return builder.bitcast(source, Type.I32);
    }
    Value known = source != null ? source : words.get(pieces);
    if (known != null) return known;
    Instruction first = (Instruction) pieces.getFirst();
    if (first.is(Op.PHI)) {
      Instruction phi = Builder.phi(first.block(), Type.I32);
      words.put(pieces, phi);
      for (int i = 0; i < first.operandCount(); i++) {
        phi.addIncoming(wordOf(inputs(pieces, i)), first.incomingBlock(i));
      }
      return phi;
    }
    Value blank = Constant.undef(Type.I32);
    Instruction select =
        Builder.before(first)
            .insert(
                new Instruction(
                    Op.SELECT, Type.I32, Flags.NONE, null, first.operand(0), blank, blank));
    words.put(pieces, select);
    for (int i = 1; i < 3; i++) select.setOperand(i, wordOf(inputs(pieces, i)));
    return select;
  }

  /** Whatever else uses a narrow phi takes it from the word, so that only that stays live. */
  private static void replacePieces(List<Value> pieces, Value word) {
    int width = 32 / pieces.size();
    Builder builder = new Builder();
    builder.positionAfter((Instruction) word);
    for (int n = 0; n < pieces.size(); n++) {
      Instruction piece = (Instruction) pieces.get(n);
      if (!piece.is(Op.PHI) || piece.type().bits() != width) continue;
      piece.replaceUsesWith(
          builder.bitcast(builder.slice(word, n * width, Type.integer(width)), piece.type()));
    }
  }
}
