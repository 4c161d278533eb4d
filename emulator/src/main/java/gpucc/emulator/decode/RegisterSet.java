package gpucc.emulator.decode;

import gpucc.isa.Register;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A set of registers of all files, to the precision of 16-bit halves. */
public final class RegisterSet {
  /** The number of places: 256 for each of the scalar, vector and accumulator files. */
  public static final int PLACES = 3 * 256;

  static final int LOW_HALF = 1;
  static final int HIGH_HALF = 2;
  static final int WHOLE = LOW_HALF | HIGH_HALF;

  private static final int FIRST_VECTOR = 256;

  private final BitSet halves = new BitSet();

  public static RegisterSet of(Register register) {
    RegisterSet set = new RegisterSet();
    set.add(register, WHOLE);
    return set;
  }

  void add(Register register, int which) {
    if (register.isNull()) return;
    int first = register.file().ordinal() * FIRST_VECTOR + register.index();
    for (int place = first; place < first + register.count(); place++) {
      if ((which & LOW_HALF) != 0) halves.set(2 * place);
      if ((which & HIGH_HALF) != 0) halves.set(2 * place + 1);
    }
  }

  public void addAll(RegisterSet other) {
    halves.or(other.halves);
  }

  public boolean isEmpty() {
    return halves.isEmpty();
  }

  /** The first place from {@code from} on that is in the set, or -1. */
  public int next(int from) {
    return halves.nextSetBit(2 * from) >> 1;
  }

  public int[] places() {
    return IntStream.iterate(next(0), at -> at >= 0, at -> next(at + 1)).toArray();
  }

  /** A place that both sets hold, or -1. */
  public int common(RegisterSet other) {
    return commonFrom(other, 0);
  }

  public boolean sharesScalar(RegisterSet other) {
    int place = common(other);
    return place >= 0 && place < Register.VCCZ.index();
  }

  public boolean sharesVector(RegisterSet other) {
    return commonFrom(other, FIRST_VECTOR) >= 0;
  }

  private int commonFrom(RegisterSet other, int from) {
    for (int at = halves.nextSetBit(2 * from); at >= 0; at = halves.nextSetBit(at + 1)) {
      if (other.halves.get(at)) return at >> 1;
    }
    return -1;
  }

  /** The name of the register at a place. */
  public static String name(int place) {
    if (place >= FIRST_VECTOR) {
      return (place < 2 * FIRST_VECTOR ? "v" : "a") + place % FIRST_VECTOR;
    }
    if (place == Register.SCC.index()) return "scc";
    if (place == Register.M0.index()) return "m0";
    if (place >> 1 == Register.VCC.index() >> 1) return "vcc";
    return place >> 1 == Register.EXEC.index() >> 1 ? "exec" : "s" + place;
  }
}
