package gpucc.irgen;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.irgen.ptx.AssemblyException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * GCN assembly that the backend reads. There each operand is some words, such as {@code $[2:3]}.
 */
final class GcnStatement {
  private static final Pattern OPERAND = Pattern.compile("%(\\d+)");
  private static final Pattern USES_MEMORY =
      Pattern.compile(
          "\\b(ds|flat|global|buffer|scratch|s_(load|wait|barrier|dcache|gl1|mem|sleep|endpgm|trap|sendmsg|[gs]et))");
  private static final Pattern USES_WAVE = Pattern.compile("\\bs_|dpp|lane");

  private record Operand(Type type, int first, int count) {}

  private final Builder builder;
  private final List<@Nullable Operand> operands = new ArrayList<>();
  private final List<Value> words = new ArrayList<>();
  private Value results = Scalars.NOTHING;

  GcnStatement(Builder builder) {
    this.builder = builder;
  }

  /** Gives {@code %index} its first value. Outputs must come first. */
  void bind(int index, Value value) {
    while (operands.size() <= index) operands.add(null);
    Operand tied = operands.get(index);
    int count = Math.ceilDiv(value.type().bits(), 32);
    Operand operand = tied != null ? tied : new Operand(value.type(), words.size(), count);
    operands.set(index, operand);
    Value bits = builder.reinterpret(value, Type.integer(value.type().bits()));
    Value padded = builder.resize(bits, Type.integer(32 * operand.count()), false);
    for (int i = 0; i < operand.count(); i++) {
      Value word =
          value instanceof Constant.Undef
              ? Constant.undef(Type.I32)
              : builder.slice(padded, 32 * i, Type.I32);
      if (tied == null) words.add(word);
      else words.set(operand.first() + i, word);
    }
  }

  /** A user's statement stays even if nothing needs its outputs, since it may write registers. */
  void emit(String text, int outputs, boolean isBuiltin) {
    Intrinsic kind = Intrinsic.GCN_STATEMENT;
    if (isBuiltin && !USES_WAVE.matcher(text).find()) kind = Intrinsic.GCN_STATEMENT_PURE;
    if (USES_MEMORY.matcher(text).find()) kind = Intrinsic.GCN_STATEMENT_MEMORY;
    int count = outputs == 0 ? 0 : operand(outputs - 1).first() + operand(outputs - 1).count();
    String named =
        OPERAND
            .matcher(text)
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(spelling(operand(Integer.parseInt(match.group(1))))));
    results = builder.assembly(kind, named, count, words);
  }

  private Operand operand(int index) {
    Operand operand = index < operands.size() ? operands.get(index) : null;
    if (operand == null) {
      throw new AssemblyException("inline assembly has no operand '%" + index + "'");
    }
    return operand;
  }

  private static String spelling(Operand operand) {
    return "$[" + operand.first() + ":" + (operand.first() + operand.count() - 1) + "]";
  }

  Value output(int index) {
    Operand operand = operand(index);
    List<Value> own = new ArrayList<>();
    for (int i = 0; i < operand.count(); i++) {
      own.add(
          results.type().isVector()
              ? builder.extractElement(results, operand.first() + i)
              : results);
    }
    Value bits = builder.concatenate(own, Type.integer(32 * operand.count()));
    return builder.reinterpret(
        builder.trunc(bits, Type.integer(operand.type().bits())), operand.type());
  }
}
