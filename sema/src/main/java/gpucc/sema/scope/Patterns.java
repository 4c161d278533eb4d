package gpucc.sema.scope;

import gpucc.sema.model.ArrayType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Questions about types and arguments that may mention template parameters. */
public final class Patterns {
  private Patterns() {}

  public static boolean isDependent(Type type) {
    return switch (type.unqualified()) {
      case DependentType dependent -> !hasPlaceholder(dependent);
      case PointerType pointer -> isDependent(pointer.pointee());
      case ReferenceType reference -> isDependent(reference.referent());
      case ArrayType array -> isDependent(array.element());
      case MemberPointerType pointer ->
          isDependent(pointer.owner()) || isDependent(pointer.member());
      case FunctionType function -> {
        boolean dependent = isDependent(function.result()) || isDependent(function.noexcept());
        for (Type parameter : function.parameters()) dependent |= isDependent(parameter);
        yield dependent;
      }
      default -> false;
    };
  }

  public static boolean isDependent(TemplateArg argument) {
    return switch (argument) {
      case TemplateArg.OfType(Type type) -> isDependent(type);
      case TemplateArg.Value(Type type, _) -> isDependent(type);
      case TemplateArg.Pack(var elements) -> isDependent(elements);
      case TemplateArg.Address _, TemplateArg.OfTemplate _, TemplateArg.Compound _ -> false;
      case TemplateArg.Parameter _, TemplateArg.Expansion _, TemplateArg.Opaque _ -> true;
    };
  }

  public static boolean isDependent(List<TemplateArg> arguments) {
    for (TemplateArg argument : arguments) {
      if (isDependent(argument)) return true;
    }
    return false;
  }

  /** The arguments with the elements of packs in the packs' place. */
  public static List<TemplateArg> flatten(List<TemplateArg> arguments) {
    List<TemplateArg> flat = new ArrayList<>();
    for (TemplateArg argument : arguments) {
      if (argument instanceof TemplateArg.Pack(var elements)) flat.addAll(elements);
      else flat.add(argument);
    }
    return flat;
  }

  /** Marks the parameters that deduction could find in {@code type}. */
  public static void collect(Type type, BitSet parameters) {
    switch (type.unqualified()) {
      case DependentType.Parameter parameter -> parameters.set(parameter.index());
      case DependentType.Expansion(Type pattern) -> collect(pattern, parameters);
      case DependentType.Array(Type element, TemplateArg length) -> {
        collect(element, parameters);
        collect(length, parameters);
      }
      case DependentType.Specialization(TemplateArg template, var arguments) -> {
        collect(template, parameters);
        for (TemplateArg argument : arguments) collect(argument, parameters);
      }
      case PointerType pointer -> collect(pointer.pointee(), parameters);
      case ReferenceType reference -> collect(reference.referent(), parameters);
      case ArrayType array -> collect(array.element(), parameters);
      case MemberPointerType pointer -> {
        collect(pointer.owner(), parameters);
        collect(pointer.member(), parameters);
      }
      case FunctionType function -> {
        collect(function.result(), parameters);
        collect(function.noexcept(), parameters);
        for (Type parameter : function.parameters()) collect(parameter, parameters);
      }
      default -> {}
    }
  }

  public static void collect(TemplateArg argument, BitSet parameters) {
    if (argument instanceof TemplateArg.OfType(Type type)) collect(type, parameters);
    if (argument instanceof TemplateArg.Parameter parameter) parameters.set(parameter.index());
    if (argument instanceof TemplateArg.Expansion(TemplateArg pattern)) {
      collect(pattern, parameters);
    }
  }

  /** Whether {@code auto} has yet to be deduced in a declared type. */
  public static boolean hasPlaceholder(Type type) {
    return switch (type.unqualified()) {
      case DependentType.Placeholder _, DependentType.Deduced _ -> true;
      case PointerType pointer -> hasPlaceholder(pointer.pointee());
      case ReferenceType reference -> hasPlaceholder(reference.referent());
      case ArrayType array -> hasPlaceholder(array.element());
      case FunctionType function -> hasPlaceholder(function.result());
      default -> false;
    };
  }

  /** Puts {@code value} in the place of {@code auto}. */
  public static Type replacePlaceholder(Type type, Type value) {
    Type replaced =
        switch (type.unqualified()) {
          case PointerType pointer -> new PointerType(replacePlaceholder(pointer.pointee(), value));
          case ReferenceType reference ->
              ReferenceType.to(
                  replacePlaceholder(reference.referent(), value), reference.isRvalue());
          case ArrayType array ->
              new ArrayType(replacePlaceholder(array.element(), value), array.length());
          case FunctionType function ->
              function.withResult(replacePlaceholder(function.result(), value));
          default -> value;
        };
    return replaced.qualified(type.qualifiers());
  }
}
