package gpucc.backend.lanes;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Takes values apart into 32-bit words, so that values of any types can share places. */
final class Words {
  private static final Type PAIR = Type.vector(Type.I32, 2);

  private Words() {}

  static int count(Type type) {
    if (type.isVoid()) return 0;
    if (!hasMembers(type)) return (type.bits() + 31) / 32;
    int words = 0;
    for (int n = 0; n < type.memberCount(); n++) words += count(type.member(n));
    return words;
  }

  static List<Value> of(Builder builder, List<? extends Value> values) {
    List<Value> words = new ArrayList<>();
    for (Value value : values) split(builder, value, words);
    return words;
  }

  private static void split(Builder builder, Value value, List<Value> words) {
    Type type = value.type();
    if (hasMembers(type)) {
      for (int n = 0; n < type.memberCount(); n++) {
        Value member =
            type.isVector() ? builder.extractElement(value, n) : builder.extractValue(value, n);
        split(builder, member, words);
      }
    } else if (type.bits() == 64) {
      split(builder, builder.reinterpret(value, PAIR), words);
    } else {
      words.add(builder.zext(builder.reinterpret(value, Type.integer(type.bits())), Type.I32));
    }
  }

  /** Puts a value together from the next words. */
  static Value join(Builder builder, Type type, Iterator<Value> words) {
    if (!hasMembers(type)) {
      Value bits =
          type.bits() == 64
              ? join(builder, PAIR, words)
              : builder.trunc(words.next(), Type.integer(type.bits()));
      return builder.reinterpret(bits, type);
    }
    Value whole = Constant.undef(type);
    for (int n = 0; n < type.memberCount(); n++) {
      Value member = join(builder, type.member(n), words);
      whole =
          type.isVector()
              ? builder.insertElement(whole, member, n)
              : builder.insertValue(whole, member, n);
    }
    return whole;
  }

  private static boolean hasMembers(Type type) {
    return type.isAggregate() || (type.isVector() && type.bits() != 32);
  }
}
