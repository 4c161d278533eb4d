package gpucc.sema.builtin;

import gpucc.sema.model.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks builtins up by name. */
public final class Builtins {
  /** Stands for {@code throw} in a constexpr function, which is an error only if it may run. */
  public static final String THROW = "__builtin_throw";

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
    return names;
  }

  private static @Nullable Builtin row(String name, String suffix, Primitive floating) {
    if (!name.endsWith(suffix)) return null;
    String family = name.substring(0, name.length() - suffix.length());
    String table = BuiltinTable.TEXT;
    int start = table.indexOf("\n" + family + " ");
    if (start < 0) return null;
    start += family.length() + 2;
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
