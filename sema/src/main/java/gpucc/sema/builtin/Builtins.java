package gpucc.sema.builtin;

import gpucc.sema.model.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks builtins up by name. */
public final class Builtins {
  /** Stands for {@code throw} in a constexpr function, which is an error only if it may run. */
  public static final String THROW = "__builtin_throw";

  private static final String TARGETS = "\non ";

  private Builtins() {}

  public static @Nullable Builtin find(String name) {
    if (!name.startsWith("__builtin_")
        && !name.startsWith("__atomic_")
        && !name.startsWith("__sync_")
        && !name.startsWith("__hip_atomic_")) {
      return null;
    }
    Builtin builtin = row(name, "", Primitive.DOUBLE);
    if (builtin == null) builtin = row(name, "f", Primitive.FLOAT);
    if (builtin == null) builtin = row(name, "f16", Primitive.HALF);
    if (builtin == null) builtin = row(name, "l", Primitive.LONG_DOUBLE);
    return builtin;
  }

  /** The name of each row of the table. */
  public static List<String> names() {
    List<String> names = new ArrayList<>();
    for (String row : BuiltinTable.TEXT.strip().lines().toList()) {
      names.add(row.substring(0, row.indexOf(' ')));
    }
    for (String row : AmdBuiltinTable.TEXT.lines().toList()) {
      if (row.contains("(")) names.add(AmdBuiltinTable.PREFIX + row.substring(0, row.indexOf(' ')));
    }
    return names;
  }

  /** Whether the name is kept for AMD's builtins, of which gpucc lacks some. */
  public static boolean isAmds(String name) {
    return name.startsWith(AmdBuiltinTable.PREFIX);
  }

  /** Whether a family such as {@code gfx942} lacks a builtin that others have. */
  public static boolean isForOtherTargets(String name, String family) {
    Builtin builtin = isAmds(name) ? find(name) : null;
    if (builtin == null) return false;
    String table = AmdBuiltinTable.TEXT;
    int start =
        table.lastIndexOf(TARGETS, table.indexOf(keyOf(builtin.family()))) + TARGETS.length();
    List<String> targets =
        List.of(table.substring(start, table.indexOf('\n', start)).split(" ", -1));
    return !targets.contains("all") && !targets.contains(family.substring("gfx".length()));
  }

  private static String keyOf(String name) {
    return "\n" + (isAmds(name) ? name.substring(AmdBuiltinTable.PREFIX.length()) : name) + " ";
  }

  private static @Nullable Builtin row(String name, String suffix, Primitive floating) {
    if (!name.endsWith(suffix)) return null;
    String family = name.substring(0, name.length() - suffix.length());
    String table = isAmds(family) ? AmdBuiltinTable.TEXT : BuiltinTable.TEXT;
    String key = keyOf(family);
    int start = table.indexOf(key);
    if (start < 0 || key.equals(TARGETS)) return null;
    start += key.length();
    int open = table.indexOf('(', start);
    int close = table.indexOf(')', open);
    if (!suffix.isEmpty() && !table.substring(start, close).contains("F")) return null;
    String parameters = table.substring(open + 1, close);
    return new Builtin(
        family,
        floating,
        table.substring(start, open),
        parameters.isEmpty() ? List.of() : List.of(parameters.split(",", -1)),
        table.substring(close + 1, table.indexOf('\n', close)).strip());
  }
}
