package gpucc.emulator.lanes;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Minimum and maximum in IEEE mode. A quiet NaN loses to a number in either mode, but here a
 * signalling one wins, and is made quiet.
 */
public final class SignallingNans {
  private SignallingNans() {}

  /** The operation in IEEE mode, or null if the mode does not change it. */
  public static @Nullable Lane32 narrow(String name) {
    if (!name.endsWith("_F32") && !name.endsWith("_F16")) return null;
    String type = name.substring(name.length() - "_F32".length());
    return switch (name.substring(0, name.length() - type.length())) {
      case "MIN" -> of("MIN", type);
      case "MAX" -> of("MAX", type);
      case "MIN3" -> chain(of("MIN", type), of("MIN", type));
      case "MAX3" -> chain(of("MAX", type), of("MAX", type));
      case "MINMAX" -> chain(of("MIN", type), of("MAX", type));
      case "MAXMIN" -> chain(of("MAX", type), of("MIN", type));
      case "MED3" -> {
        Lane32 median = Objects.requireNonNull(Lanes.narrow(name));
        Lane32 least = chain(of("MIN", type), of("MIN", type));
        Lane32 ordered = Comparison.named("O".concat(type)).narrow();
        yield (a, b, c) ->
            (ordered.apply(a, b, 0) & ordered.apply(c, c, 0)) != 0
                ? median.apply(a, b, c)
                : least.apply(a, b, c);
      }
      default -> null;
    };
  }

  public static @Nullable Lane64 wide(String name) {
    if (!name.equals("MIN_F64") && !name.equals("MAX_F64")) return null;
    Lane64 plain = Objects.requireNonNull(Lanes.wide(name));
    long infinity = Numbers.bits(Double.POSITIVE_INFINITY);
    return (a, b, _) -> {
      long nan = quieted(a, b, infinity);
      return nan != 0 ? nan : plain.apply(a, b, 0);
    };
  }

  private static Lane32 of(String verb, String type) {
    Lane32 plain = Objects.requireNonNull(Lanes.narrow(verb.concat(type)));
    long infinity = type.equals("_F32") ? 0x7f800000 : 0x7c00;
    return (a, b, _) -> {
      long nan = quieted(a, b, infinity);
      return nan != 0 ? (int) nan : plain.apply(a, b, 0);
    };
  }

  private static Lane32 chain(Lane32 first, Lane32 second) {
    return (a, b, c) -> second.apply(first.apply(a, b, 0), c, 0);
  }

  /** The first signalling NaN of two values, made quiet; else 0. */
  private static long quieted(long a, long b, long infinity) {
    long quiet = Long.lowestOneBit(infinity) >> 1;
    if ((a & (infinity | quiet)) == infinity && (a & (quiet - 1)) != 0) return a | quiet;
    return (b & (infinity | quiet)) == infinity && (b & (quiet - 1)) != 0 ? b | quiet : 0;
  }
}
