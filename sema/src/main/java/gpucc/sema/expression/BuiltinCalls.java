package gpucc.sema.expression;

import gpucc.frontend.source.Position;
import gpucc.frontend.source.Span;
import gpucc.sema.builtin.Builtin;
import gpucc.sema.builtin.Builtins;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Packs;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Calls of the compiler's builtin functions. */
public final class BuiltinCalls {
  private static final int MAX_PACK_LENGTH = 1 << 20;

  /** Those that the table of signatures cannot describe. */
  private static final Set<String> SPECIAL =
      Set.of(
          "__integer_pack",
          "__builtin_addressof",
          "__builtin_shufflevector",
          "__builtin_LINE",
          "__builtin_COLUMN",
          "__builtin_FILE",
          "__builtin_FUNCTION");

  private static final Set<String> OF_STRING_H =
      Set.of(
          "__builtin_memchr",
          "__builtin_memcmp",
          "__builtin_strcmp",
          "__builtin_strlen",
          "__builtin_strncmp");

  /** With or without an {@code f}, these are the functions of {@code <math.h>}. */
  private static final Pattern OF_MATH_H =
      Pattern.compile(
          "__builtin_((a(cos|sin|tan)h|[lt]gamma|erfc|exp10|i?logb|ll?r(int|ound)|modf|frexp|nextafter|rem(ainder|quo)|scalbl?n|fdim|sincos)f?"
              + "|is(greater|less)(equal)?|islessgreater)");

  private final ExpressionContext sema;

  BuiltinCalls(ExpressionContext sema) {
    this.sema = sema;
  }

  public static boolean isBuiltin(String name) {
    return name.startsWith("__")
        && (SPECIAL.contains(name) || isInLibrary(name) || Builtins.find(name) != null);
  }

  private static boolean isInLibrary(String name) {
    return name.startsWith("__builtin_")
        && (OF_STRING_H.contains(name) || OF_MATH_H.matcher(name).matches());
  }

  Typed call(String name, List<? extends Operand> operands, Scope scope, Span span) {
    if (name.equals("__builtin_addressof") && operands.size() == 1) {
      return sema.operators.builtinAddress(Untyped.typed(operands.getFirst()), span);
    }
    if (name.equals("__integer_pack") && operands.size() == 1) {
      Typed length = Untyped.typed(operands.getFirst());
      long count = sema.constants.integer(length, "the length of a pack");
      if (count < 0 || count > MAX_PACK_LENGTH) throw Problem.BUILTIN_ARGUMENTS.at(span, name);
      return new Typed.IntegerConstant(
          span, length.type().unqualified(), Packs.count((int) count, scope, span));
    }
    if (isInLibrary(name)) return fromLibrary(name, operands, scope, span);
    Typed location = operands.isEmpty() ? location(name, scope.callSite(span), span) : null;
    if (location != null) return location;
    Builtin builtin = Builtins.find(name);

    List<Operand> arguments = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    for (Operand operand : operands) {
      // A braced list, such as a matrix of zeros, fits only a parameter whose type is fixed.
      boolean isList =
          operand instanceof Untyped.Braced && Builtins.isAmds(name) && !types.isEmpty();
      arguments.add(isList ? operand : Untyped.typed(operand));
      types.add(arguments.getLast() instanceof Typed typed ? typed.type() : Primitive.VOID);
    }
    if (name.equals("__builtin_shufflevector")) {
      return sema.vectors.shuffle(arguments.stream().map(Untyped::typed).toList(), span);
    }
    FunctionType type = builtin == null ? null : builtin.typeFor(types);
    if (type == null) throw Problem.BUILTIN_ARGUMENTS.at(span, name);
    return new Typed.BuiltinCall(
        span, type.result(), name, sema.invocations.convertArguments(type, arguments, span));
  }

  private @Nullable Typed location(String name, Scope.CallSite site, Span span) {
    Position position = site.span().point().position();
    return switch (name) {
      case "__builtin_LINE" -> Trees.integer(span, Primitive.INT, position.line());
      case "__builtin_COLUMN" -> Trees.integer(span, Primitive.INT, position.column());
      case "__builtin_FILE" ->
          text(
              new String(
                  position.file().getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1),
              span);
      case "__builtin_FUNCTION" ->
          text(site.owner() instanceof Function function ? function.name : "", span);
      default -> null;
    };
  }

  private Typed text(String bytes, Span span) {
    return sema.values.rvalue(Expressions.string(span, bytes, Primitive.CHAR));
  }

  private Typed fromLibrary(
      String builtin, List<? extends Operand> operands, Scope scope, Span span) {
    String name = builtin.substring("__builtin_".length());
    List<Meaning> functions =
        new ArrayList<>(Lookup.functionsOf(sema.global.find(name, Scope.EVERYWHERE)));
    functions.removeIf(it -> !((Entity) it).span.isBundled());
    if (functions.isEmpty()) {
      throw Problem.NEEDS_HEADER.at(
          span, OF_STRING_H.contains(builtin) ? "<string.h>" : "<math.h>");
    }
    return sema.calls.call(
        new Untyped.Overloads(span, name, functions, null, null),
        List.copyOf(operands),
        scope,
        span);
  }
}
