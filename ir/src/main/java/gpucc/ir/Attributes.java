package gpucc.ir;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An immutable set of {@link Attribute}s and of {@code "key"="value"} strings. */
public final class Attributes {
  public static final Attributes NONE = new Attributes(0, new long[3], null, Map.of());

  private final long present;
  private final long[] numbers;
  private final @Nullable Type type;
  private final Map<String, String> strings;

  private Attributes(
      long present, long[] numbers, @Nullable Type type, Map<String, String> strings) {
    this.present = present;
    this.numbers = numbers;
    this.type = type;
    this.strings = strings;
  }

  public static Attributes of(Attribute... attributes) {
    Attributes set = NONE;
    for (Attribute attribute : attributes) set = set.with(attribute);
    return set;
  }

  public boolean isEmpty() {
    return present == 0 && strings.isEmpty();
  }

  public boolean has(Attribute attribute) {
    return (present & bit(attribute)) != 0;
  }

  /** The attribute's number, or 0 when it is absent. */
  public long number(Attribute attribute) {
    return has(attribute) ? numbers[slot(attribute)] : 0;
  }

  /** The attribute's type, or null when it is absent. */
  public @Nullable Type type(Attribute attribute) {
    return has(attribute) ? type : null;
  }

  public @Nullable String string(String key) {
    return strings.get(key);
  }

  /** The string attributes, sorted by key. */
  public Map<String, String> strings() {
    return strings;
  }

  public Attributes with(Attribute attribute) {
    return new Attributes(present | bit(attribute), numbers, type, strings);
  }

  public Attributes with(Attribute attribute, long number) {
    if (number == 0) return without(attribute);
    long[] changed = numbers.clone();
    changed[slot(attribute)] = number;
    return new Attributes(present | bit(attribute), changed, type, strings);
  }

  public Attributes with(Attribute attribute, Type pointee) {
    return new Attributes(present | bit(attribute), numbers, pointee, strings);
  }

  public Attributes with(String key, String value) {
    Map<String, String> changed = new TreeMap<>(strings);
    changed.put(key, value);
    return new Attributes(present, numbers, type, Collections.unmodifiableMap(changed));
  }

  public Attributes without(Attribute attribute) {
    return new Attributes(present & ~bit(attribute), numbers, type, strings);
  }

  /** The facts of both sets; of two numbers, the larger. */
  public Attributes union(Attributes other) {
    if (other.isEmpty()) return this;
    if (isEmpty()) return other;
    long[] larger = new long[numbers.length];
    for (int i = 0; i < larger.length; i++) larger[i] = Math.max(numbers[i], other.numbers[i]);
    Map<String, String> both = new TreeMap<>(strings);
    both.putAll(other.strings);
    return new Attributes(
        present | other.present,
        larger,
        type != null ? type : other.type,
        Collections.unmodifiableMap(both));
  }

  /** The bytes behind a pointer with these attributes that can always be read. */
  public long dereferenceableBytes() {
    long bytes = number(Attribute.DEREFERENCEABLE);
    if (has(Attribute.NON_NULL)) bytes = Math.max(bytes, number(Attribute.DEREFERENCEABLE_OR_NULL));
    return type == null ? bytes : Math.max(bytes, type.storeSize());
  }

  private static long bit(Attribute attribute) {
    return 1L << attribute.ordinal();
  }

  private static int slot(Attribute attribute) {
    return attribute.ordinal() - Attribute.ALIGN.ordinal();
  }
}
