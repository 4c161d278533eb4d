package gpucc.backend.select;

import static gpucc.backend.mir.Arg.imm;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Convention;
import gpucc.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** How a value crosses a call: as its {@link Words}, but each byte of a vector takes a register. */
final class Passing {
  /** One word of a value: where it lies in memory, and the registers that it is spread over. */
  record Piece(int offset, int bytes, int registers) {}

  private final List<Piece> pieces = new ArrayList<>();
  private int registers;

  Passing(Type type) {
    add(type, 0);
  }

  private void add(Type type, int offset) {
    if (type.isAggregate()) {
      for (int i = 0; i < type.memberCount(); i++) {
        add(type.member(i), offset + (int) type.memberOffset(i));
      }
      return;
    }
    boolean spread = type.isVector() && type.scalar().isInt(8);
    for (int at = 0; at < 4 * Words.count(type); at += 4) {
      int count = spread ? Math.min(4, type.memberCount() - at) : 1;
      pieces.add(new Piece(offset + at, (int) Math.min(4, type.size() - at), count));
      registers += count;
    }
  }

  List<Piece> pieces() {
    return pieces;
  }

  int registers() {
    return registers;
  }

  /** Whether such a result comes back through a hidden pointer, which is the first argument. */
  boolean returnsInMemory() {
    return registers > Convention.RESULT_VGPRS;
  }

  List<Arg> spread(Alu alu, Words words) {
    List<Arg> parts = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      parts.add(words.get(i));
      for (int n = 1; n < pieces.get(i).registers(); n++) {
        parts.add(alu.shr(words.get(i), imm(8 * n), false));
      }
    }
    return parts;
  }

  Words gather(Alu alu, Arg[] parts) {
    Arg[] words = new Arg[pieces.size()];
    int next = 0;
    for (int i = 0; i < words.length; i++) {
      words[i] = parts[next++];
      for (int n = 1; n < pieces.get(i).registers(); n++) {
        words[i] = alu.blend((1 << (8 * n)) - 1, words[i], alu.shl(parts[next++], imm(8 * n)));
      }
    }
    return Words.of(words);
  }
}
