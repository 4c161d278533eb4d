package gpucc.backend.matrix;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.MatrixElement;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies without a matrix unit, in NVIDIA's layout. A lane's two rows of A lie in its own quad
 * of lanes, where DPP reaches them. Its two columns of B are gathered.
 */
final class DotProducts {
  private static final int QUAD = 4;

  private final Target target;
  private final Gatherer gatherer;

  /** By column and then by word. */
  private final List<Pick> columns = new ArrayList<>();

  DotProducts(Target target, Gatherer gatherer) {
    this.target = target;
    this.gatherer = gatherer;
    for (int i = 0; i < 2 * QUAD; i++) {
      int offset = i;
      columns.add(
          Pick.of(
              target.waveSize(),
              _ -> 0,
              lane -> (lane & LaneTables.WARP) + 2 * QUAD * (lane % QUAD) + offset));
    }
  }

  /** Notes what is to replace each of a product's results. */
  void multiply(Product product, Map<Instruction, Value> replacements) {
    Builder builder = Builder.before(product.call());
    Pair even = product.addend(0);
    Pair odd = product.addend(1);
    Value[] sums = {even.upper(), odd.upper(), even.lower(), odd.lower()};
    for (int step = 0; step < product.steps(); step++) {
      Pair rows = product.left(step);
      for (int word = 0; word < QUAD; word++) {
        for (int i = 0; i < sums.length; i++) {
          Pick pick = columns.get(i % 2 * QUAD + word);
          Value b = gatherer.gather(Pair.twice(product.right(step)), pick, builder.block());
          Value a = i < 2 ? rows.upper() : rows.lower();
          sums[i] = add(builder, product.element(), a, word, b, sums[i]);
        }
      }
    }
    for (int i = 0; i < sums.length; i++) replacements.put(product.results().get(i), sums[i]);
  }

  /** The sum plus the dot product of {@code b} and the {@code a} of one lane of the quad. */
  private Value add(Builder builder, MatrixElement element, Value a, int lane, Value b, Value sum) {
    Opcode fused = withDpp(element);
    if (fused != null) {
      String text =
          "%s v0, v1, v2 quad_perm:[%d,%<d,%<d,%<d] row_mask:0xf bank_mask:0xf"
              .formatted(fused.mnemonic(target.family()), lane);
      List<Value> words = List.of(a, b, builder.bitcast(sum, Type.I32));
      return builder.bitcast(
          builder.assembly(Intrinsic.GCN_CROSS_LANE, text, 1, words), sum.type());
    }
    Value all = Constant.i32(15);
    Value own =
        builder.intrinsic(
            Intrinsic.AMDGCN_UPDATE_DPP,
            Constant.undef(Type.I32),
            a,
            Constant.i32(lane * 0b01010101L),
            all,
            all,
            Constant.bool(true));
    Value wraps = Constant.bool(false);
    if (element == MatrixElement.SIGNED_BYTE) {
      return builder.intrinsic(Intrinsic.AMDGCN_SDOT4, own, b, sum, wraps);
    }
    if (element == MatrixElement.HALF && target.has(Opcode.V_DOT2_F32_F16)) {
      Type halves = Type.vector(Type.HALF, 2);
      return builder.intrinsic(
          Intrinsic.AMDGCN_FDOT2,
          builder.bitcast(own, halves),
          builder.bitcast(b, halves),
          sum,
          wraps);
    }
    Value total = sum;
    for (int part = 0; part < (element == MatrixElement.TF32 ? 1 : 2); part++) {
      Value x = widened(builder, element, own, part);
      total = builder.intrinsic(Intrinsic.FMA, x, widened(builder, element, b, part), total);
    }
    return total;
  }

  private @Nullable Opcode withDpp(MatrixElement element) {
    Opcode opcode =
        switch (element) {
          case HALF -> Opcode.V_DOT2C_F32_F16;
          case BFLOAT -> Opcode.V_DOT2C_F32_BF16;
          case TF32 -> Opcode.V_FMAC_F32;
          case SIGNED_BYTE -> Opcode.V_DOT4C_I32_I8;
        };
    return target.has(opcode) ? opcode : null;
  }

  private static Value widened(Builder builder, MatrixElement element, Value word, int part) {
    if (element == MatrixElement.TF32) return builder.bitcast(word, Type.FLOAT);
    if (element == MatrixElement.HALF) {
      return builder.cast(Op.FPEXT, builder.slice(word, 16 * part, Type.HALF), Type.FLOAT);
    }
    Value high = part == 0 ? builder.shl(word, 16) : builder.binary(Op.AND, word, 0xffff0000);
    return builder.bitcast(high, Type.FLOAT);
  }
}
