package gpucc.ir.edit;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Builds the {@link Intrinsic#GCN_MATRIX} for one of clang's builtins or LLVM's intrinsics. Both
 * are named after the instruction, and take its modifiers as constants among its sources.
 */
public final class MatrixCalls {
  private static final Pattern NAME = Pattern.compile("(mfma|smfmac|wmma|swmmac)_(?!scale).*");
  private static final Pattern VARIANT = Pattern.compile("_(tied|w32|w64|v\\d).*");

  private MatrixCalls() {}

  /** Whether a name such as {@code mfma_f32_4x4x1f32} is that of a matrix instruction. */
  public static boolean isMatrix(String name) {
    return NAME.matcher(name).matches();
  }

  public static Value build(Builder builder, String name, Type result, List<Value> arguments) {
    boolean mfma = name.contains("mfma");
    int sources = name.startsWith("s") ? 4 : 3;
    List<Value> words = new ArrayList<>();
    List<Long> constants = new ArrayList<>();
    for (Value argument : arguments) {
      if (sources > 0 && !argument.type().isInt(1)) {
        addWords(builder, argument, words);
        sources--;
      } else {
        constants.add(argument instanceof Constant.Int constant ? constant.unsigned() : -1L);
      }
    }
    String modifiers =
        switch (constants.size()) {
          case 0 -> "";
          case 1 -> " op_sel:[0,0,%s]";
          case 2 -> " cbsz:%s abid:%s";
          default -> mfma ? " cbsz:%s abid:%s blgp:%s" : " neg_lo:[%s,%s,0] clamp:%s";
        };
    String text =
        "v_" + VARIANT.matcher(name).replaceFirst("") + modifiers.formatted(constants.toArray());
    return builder.bitcast(
        builder.assembly(Intrinsic.GCN_MATRIX, text, result.bits() / 32, words), result);
  }

  private static void addWords(Builder builder, Value source, List<Value> words) {
    int count = source.type().bits() / 32;
    if (count <= 1) {
      words.add(count == 0 ? builder.zext(source, Type.I32) : builder.bitcast(source, Type.I32));
      return;
    }
    Value all = builder.bitcast(source, Type.vector(Type.I32, count));
    for (int i = 0; i < count; i++) words.add(builder.extractElement(all, i));
  }
}
