package gpucc.emulator.access;

import gpucc.emulator.lanes.Lane32;
import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.lanes.Lanes;
import gpucc.emulator.lanes.Numbers;
import gpucc.isa.Feature;
import gpucc.isa.Target;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an atomic leaves in memory, from the old value, its data and its comparand. Values of 32
 * bits are sign-extended, which keeps both their signed and their unsigned order.
 */
final class AtomicOperation {
  private AtomicOperation() {}

  /**
   * Finds an operation by the name that a DS or a global instruction has for it.
   *
   * @param name such as {@code SMIN_X2} or {@code MIN_I64}
   */
  static @Nullable Lane64 named(String name) {
    if (name.startsWith("PK_ADD")) return name.endsWith("BF16") ? addBfloats() : addHalves();
    if (name.endsWith("_F64")) return Lanes.wide(name);
    if (name.endsWith("_F32")) {
      Lane32 operation = Lanes.narrow(name);
      return operation == null ? null : (old, data, _) -> operation.apply((int) old, (int) data, 0);
    }
    int end = name.indexOf('_');
    String verb = end < 0 ? name : name.substring(0, end);
    if (verb.equals("MIN") || verb.equals("MAX")) verb = (name.contains("_I") ? "S" : "U") + verb;
    return switch (verb) {
      case "SWAP", "WRXCHG" -> (_, data, _) -> data;
      case "CMPSWAP", "CMPST", "CMPSTORE" -> (old, data, expected) -> old == expected ? data : old;
      case "ADD" -> (old, data, _) -> old + data;
      case "SUB" -> (old, data, _) -> old - data;
      case "AND" -> (old, data, _) -> old & data;
      case "OR" -> (old, data, _) -> old | data;
      case "XOR" -> (old, data, _) -> old ^ data;
      case "SMIN" -> (old, data, _) -> Math.min(old, data);
      case "SMAX" -> (old, data, _) -> Math.max(old, data);
      case "UMIN" -> (old, data, _) -> below(old, data) ? old : data;
      case "UMAX" -> (old, data, _) -> below(old, data) ? data : old;
      case "INC" -> (old, limit, _) -> below(old, limit) ? old + 1 : 0;
      case "DEC" -> (old, limit, _) -> old == 0 || below(limit, old) ? limit : old - 1;
      default -> null;
    };
  }

  /** Whether an operation works on the host's memory. PCIe itself has only three. */
  static boolean reachesHost(String name, Target target) {
    return target.has(Feature.FINE_GRAINED_ATOMICS)
        || List.of("ADD", "SWAP", "CMPSWAP").contains(name.replace("_X2", ""));
  }

  private static boolean below(long a, long b) {
    return Long.compareUnsigned(a, b) < 0;
  }

  private static Lane64 addHalves() {
    Lane32 add = Objects.requireNonNull(Lanes.narrow("ADD_F16"));
    return (old, data, _) ->
        add.apply((int) old, (int) data, 0)
            | (add.apply((int) old >> 16, (int) data >> 16, 0) << 16);
  }

  private static Lane64 addBfloats() {
    return (old, data, _) -> addBfloat(old << 16, data << 16) | (addBfloat(old, data) << 16);
  }

  private static int addBfloat(long a, long b) {
    return Numbers.bfloat(Numbers.f32((int) a & ~0xffff) + Numbers.f32((int) b & ~0xffff));
  }
}
