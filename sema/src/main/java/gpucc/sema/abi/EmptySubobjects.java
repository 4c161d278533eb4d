package gpucc.sema.abi;

import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The empty classes placed so far in a class under layout. Two objects of one type may not share an
 * address, and only empty ones could. Each visit either records or looks for a collision.
 */
final class EmptySubobjects {
  /** An array's later elements are never at an offset that another component is tried at. */
  private static final long ARRAY_REACH = 4096;

  private final Map<Long, List<ClassType>> placed = new HashMap<>();
  private long lastOffset = -1;

  /** Visits a complete object; false if it collides. */
  boolean visitObject(Type type, long offset, boolean record) {
    if (!(type.innermostElement().unqualified() instanceof ClassType element)) return true;
    RecordLayout layout = Layouts.of(element);
    if (!layout.containsEmptyClass) return true;
    long reach = record ? Math.max(ARRAY_REACH, offset + 1) : lastOffset + 1;
    long end = Math.min(offset + Layouts.sizeOf(type), reach);
    for (long at = offset; at < end; at += layout.size) {
      if (!visitNonVirtualPart(element, at, record)) return false;
      for (ClassType base : layout.virtualBases) {
        if (!visitNonVirtualPart(base, at + layout.offsetOfVirtualBase(base), record)) return false;
      }
    }
    return true;
  }

  private boolean visitNonVirtualPart(ClassType type, long offset, boolean record) {
    for (Map.Entry<ClassType, Long> base : Layouts.of(type).baseOffsets.entrySet()) {
      if (!visitNonVirtualPart(base.getKey(), offset + base.getValue(), record)) return false;
    }
    return visitOwnPart(type, offset, record);
  }

  /** Visits a class and its fields, but not its bases. */
  boolean visitOwnPart(ClassType type, long offset, boolean record) {
    RecordLayout layout = Layouts.of(type);
    if (!layout.containsEmptyClass) return true;
    if (layout.isEmpty) {
      List<ClassType> here = placed.get(offset);
      if (!record && here != null && here.contains(type)) return false;
      if (record) {
        if (here == null) here = new ArrayList<>();
        here.add(type);
        placed.put(offset, here);
        lastOffset = Math.max(lastOffset, offset);
      }
    }
    for (Field field : type.fields) {
      if (!visitObject(field.type, offset + layout.offsetOf(field), record)) return false;
    }
    return true;
  }
}
