package gpucc.sema.abi;

import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the bases and fields of a class lie. {@link RecordLayoutBuilder} fills it in. */
public final class RecordLayout {
  long size;
  long dataSize;
  int alignment = 1;
  long nonVirtualSize;
  int nonVirtualAlignment;
  boolean isEmpty;
  boolean isDynamic;

  /** Whether no other object may use the tail padding. */
  boolean isPlainData;

  /** The size before it is rounded up to the alignment. */
  long unpaddedSize;

  boolean containsEmptyClass;
  boolean hasNonZeroNull;
  ClassType.@Nullable Base primaryBase;
  final long[] fieldBitOffsets;
  final Map<ClassType, Long> baseOffsets = new LinkedHashMap<>();
  final Map<ClassType, Long> virtualBaseOffsets = new LinkedHashMap<>();
  final List<ClassType> virtualBases = new ArrayList<>(0);

  RecordLayout(int fieldCount) {
    fieldBitOffsets = new long[fieldCount];
  }

  public long size() {
    return size;
  }

  /** The size without the tail padding that a derived class may reuse; 0 for an empty class. */
  public long dataSize() {
    return isEmpty ? 0 : dataSize;
  }

  /** The bytes that the class takes as a base. */
  public long nonVirtualSize() {
    return isEmpty ? 0 : nonVirtualSize;
  }

  public int alignment() {
    return alignment;
  }

  public int nonVirtualAlignment() {
    return nonVirtualAlignment;
  }

  public boolean isEmpty() {
    return isEmpty;
  }

  /** Whether an object starts with a pointer to a virtual table. */
  public boolean isDynamic() {
    return isDynamic;
  }

  boolean hasNonZeroNull() {
    return hasNonZeroNull;
  }

  /** The byte in which a field starts. */
  public long offsetOf(Field field) {
    return fieldBitOffsets[field.index] / 8;
  }

  public long bitOffsetOf(Field field) {
    return fieldBitOffsets[field.index];
  }

  /** Whether {@code base} is a direct base that is not virtual. */
  public boolean hasNonVirtualBase(ClassType base) {
    return baseOffsets.containsKey(base);
  }

  /** The offset of a direct base; that of a virtual one holds only in a complete object. */
  public long offsetOfBase(ClassType base) {
    Long offset = baseOffsets.get(base);
    return offset != null ? offset : offsetOfVirtualBase(base);
  }

  public long offsetOfVirtualBase(ClassType base) {
    return Objects.requireNonNull(virtualBaseOffsets.get(base));
  }

  /** All virtual bases, direct or not, in the order of their construction. */
  public List<ClassType> virtualBases() {
    return virtualBases;
  }
}
