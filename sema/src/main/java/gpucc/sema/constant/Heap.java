package gpucc.sema.constant;

import gpucc.sema.constant.Constant.Address;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.Function;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import java.util.ArrayList;
import java.util.List;

/** The memory that one evaluation gets from {@code new}, all of which it must give back. */
final class Heap {
  private final List<Allocation> live = new ArrayList<>(0);

  /** Whether it is one of the library's functions that {@code new} and {@code delete} call. */
  static boolean serves(Function function) {
    return function.span.isBundled()
        && (function.name.startsWith("operator new") || function.name.startsWith("operator delete"))
        && !function
            .type
            .parameters()
            .subList(1, function.type.parameters().size())
            .contains(new PointerType(Primitive.VOID));
  }

  Address allocate(long bytes) {
    if (bytes < 0) throw new NotConstantException("an array has a negative length");
    live.add(new Allocation(this, new ArrayType(Primitive.CHAR, bytes)));
    return new Address(live.getLast(), 0);
  }

  void release(Address start) {
    Allocation block = start.target();
    if (start.isNull()) return;
    int index = live.lastIndexOf(block);
    if (index < 0 || start.offset() != 0) {
      throw new NotConstantException("what is deleted did not come from 'new'");
    }
    live.remove(index).isAlive = false;
  }

  void requireEmpty() {
    if (!live.isEmpty()) throw new NotConstantException("allocated memory is not freed");
  }
}
