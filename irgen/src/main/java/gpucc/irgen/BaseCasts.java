package gpucc.irgen;

import static gpucc.ir.Type.I64;
import static gpucc.ir.Type.PTR;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Predicate;
import gpucc.ir.Value;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.VirtualTable;
import gpucc.sema.model.ClassType;
import java.util.ArrayList;
import java.util.List;

/** Moves pointers between a class and its bases. A path lists classes from derived to base. */
final class BaseCasts {
  private BaseCasts() {}

  /** Some path from a class to one of its bases; empty if there is none. */
  static List<ClassType> path(ClassType derived, ClassType base) {
    if (derived.equals(base)) return List.of(base);
    for (ClassType.Base next : derived.bases) {
      List<ClassType> path = new ArrayList<>(path(next.type(), base));
      if (path.isEmpty()) continue;
      path.addFirst(derived);
      return path;
    }
    return List.of();
  }

  /** The position of the last virtual base on a path, or 0 if there is none. */
  static int lastVirtualStep(List<ClassType> path) {
    int step = path.size() - 1;
    while (step > 0 && Layouts.of(path.get(step - 1)).hasNonVirtualBase(path.get(step))) step--;
    return step;
  }

  /** The address of a base of an object that exists. */
  static Value toBase(Builder builder, Value object, List<ClassType> path) {
    int step = lastVirtualStep(path);
    Value start = object;
    if (step > 0) {
      int index = VirtualTable.indexOfVirtualBase(path.getFirst(), path.get(step));
      start =
          builder.ptrAdd(object, VirtualTables.entry(builder, object, index, I64), Flags.INBOUNDS);
    }
    return builder.offset(start, Layouts.offsetAlong(path.subList(step, path.size())));
  }

  /** Like {@link #toBase}, for a flat pointer that may be null. */
  static Value pointerToBase(Builder builder, Value pointer, List<ClassType> path) {
    if (lastVirtualStep(path) == 0) return shift(builder, pointer, Layouts.offsetAlong(path));
    Block start = builder.block();
    Block cast = builder.function().addBlock("cast");
    Block end = builder.function().addBlock("cast.end");
    builder.branch(builder.compare(Predicate.NE, pointer, Constant.zero(PTR)), cast, end);
    builder.positionAtEnd(cast);
    Value base = toBase(builder, pointer, path);
    builder.branch(end);
    builder.positionAtEnd(end);
    Instruction result = builder.phi(PTR);
    result.addIncoming(Constant.zero(PTR), start);
    result.addIncoming(base, cast);
    return result;
  }

  /** Adds bytes to a flat pointer unless it is null. */
  static Value shift(Builder builder, Value pointer, long bytes) {
    if (bytes == 0) return pointer;
    Value moved = builder.ptrAdd(pointer, Constant.i64(bytes), Flags.NONE);
    return builder.select(
        builder.compare(Predicate.EQ, pointer, Constant.zero(PTR)), pointer, moved);
  }
}
