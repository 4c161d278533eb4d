package gpucc.boundary.link;

import gpucc.sema.TranslationUnit;
import gpucc.sema.abi.Demangler;
import gpucc.sema.abi.Mangler;
import gpucc.sema.abi.Symbol;
import gpucc.sema.abi.SymbolParser;
import gpucc.sema.model.Alias;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.model.VectorType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the device entity that a symbol of the host object names. The host compiler has done the
 * deduction already, so the symbol holds every template argument.
 */
public final class HostInstantiations {
  /** Precedes a host function's name in that of the class that holds its local types. */
  public static final String LOCALS_PREFIX = "__gpucc_locals_";

  private final TranslationUnit unit;

  /** The device side does not know some part of the name. */
  private static final class Unknown extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unknown(Symbol part) {
      super(Demangler.text(part), null, false, false);
    }
  }

  private HostInstantiations(TranslationUnit unit) {
    this.unit = unit;
  }

  /** The function or variable, instantiated if need be; null if the device side has none. */
  public static @Nullable Entity resolve(TranslationUnit unit, String mangledName) {
    try {
      return new HostInstantiations(unit).find(mangledName);
    } catch (Unknown _) {
      return null;
    }
  }

  /** The part of a name that keeps {@link #resolve} from finding it, as readable text. */
  public static String unknownPart(TranslationUnit unit, String mangledName) {
    try {
      return new HostInstantiations(unit).find(mangledName).toString();
    } catch (Unknown unknown) {
      return String.valueOf(unknown.getMessage());
    }
  }

  private Entity find(String mangledName) {
    Symbol symbol = SymbolParser.parse(mangledName);
    if (symbol != null) return entity(symbol);
    for (Function kernel : unit.kernels()) {
      if (kernel.isExternC && kernel.name.equals(mangledName)) return kernel;
    }
    return entity(new Symbol.Name(mangledName));
  }

  private Entity entity(Symbol symbol) {
    if (symbol instanceof Symbol.Function function) return function(function);
    List<Entity> found = candidates(symbol);
    for (Entity entity : found) {
      if (entity instanceof Variable) {
        return entity;
      }
    }
    if (found.isEmpty()) throw new Unknown(symbol);
    return found.getFirst();
  }

  private Entity function(Symbol.Function symbol) {
    List<Function> overloads = new ArrayList<>();
    for (Entity entity : candidates(symbol.name())) {
      if (entity instanceof Function function) overloads.add(function);
    }
    if (overloads.size() == 1 && overloads.getFirst().template != null) return overloads.getFirst();
    // Overloads differ in their signatures, which are equal up to dependent expressions.
    Function similar = null;
    int similarCount = 0;
    for (Function overload : overloads) {
      if (!(SymbolParser.parse(Mangler.mangle(overload)) instanceof Symbol.Function own)) continue;
      if (own.signature().equals(symbol.signature())) return overload;
      if (mayBeEqual(own.signature().parameters(), symbol.signature().parameters())) {
        similar = overload;
        similarCount++;
      }
    }
    if (similar != null && similarCount == 1) return similar;
    if (overloads.size() == 1) return overloads.getFirst();
    throw new Unknown(symbol);
  }

  private static boolean mayBeEqual(List<Symbol> own, List<Symbol> host) {
    if (own.size() != host.size()) return false;
    for (int i = 0; i < own.size(); i++) {
      if (!own.get(i).equals(host.get(i)) && !Demangler.text(own.get(i)).contains("__dependent_")) {
        return false;
      }
    }
    return true;
  }

  private List<Entity> candidates(Symbol name) {
    return switch (name) {
      case Symbol.Name _ -> members(unit.globalNamespace(), name);
      case Symbol.Nested nested -> members(scope(nested.scope()), nested.member());
      case Symbol.Specialization specialization -> {
        List<TemplateArg> arguments = arguments(specialization.arguments());
        List<Entity> instances = new ArrayList<>();
        for (Entity entity : candidates(specialization.template())) {
          Entity instance =
              entity instanceof Template template ? unit.instantiate(template, arguments) : null;
          if (instance != null && !instances.contains(instance)) instances.add(instance);
        }
        yield instances;
      }
      case Symbol.Local local ->
          localCandidates(hoistedLocals(local.function()), local.entity(), local.namesakes());
      default -> throw new Unknown(name);
    };
  }

  /** The class into which the host rewriter moves the local types of a host function. */
  private Entity hoistedLocals(Symbol function) {
    Symbol name = function instanceof Symbol.Function encoding ? encoding.name() : function;
    return scope(holderName(name));
  }

  private static Symbol holderName(Symbol name) {
    return switch (name) {
      case Symbol.Name(String identifier) -> new Symbol.Name(LOCALS_PREFIX + identifier);
      case Symbol.Nested nested -> new Symbol.Nested(nested.scope(), holderName(nested.member()));
      case Symbol.Specialization s ->
          new Symbol.Specialization(holderName(s.template()), s.arguments());
      default -> throw new Unknown(name);
    };
  }

  /** The holder has an alias for each local type, numbered among those of the same name. */
  private List<Entity> localCandidates(Entity holder, Symbol name, int namesakes) {
    if (name instanceof Symbol.Nested nested) {
      return members(
          firstScope(localCandidates(holder, nested.scope(), namesakes), name), nested.member());
    }
    if (!(name instanceof Symbol.Name(String identifier))) throw new Unknown(name);
    return unit.lookupMember(holder, LOCALS_PREFIX + namesakes + "_" + identifier);
  }

  private List<Entity> members(Entity scope, Symbol member) {
    if (!(member instanceof Symbol.Name(String identifier))) throw new Unknown(member);
    // The members of an unnamed namespace are visible in the one around it.
    if (identifier.equals(SymbolParser.ANONYMOUS_NAMESPACE)) return List.of(scope);
    return unit.lookupMember(scope, identifier);
  }

  private Entity scope(Symbol name) {
    return firstScope(candidates(name), name);
  }

  private static Entity firstScope(List<Entity> candidates, Symbol name) {
    for (Entity entity : candidates) {
      if (entity instanceof Namespace || entity instanceof Type) return entity;
      if (entity instanceof Alias alias && alias.type.unqualified() instanceof Entity named) {
        return named;
      }
    }
    throw new Unknown(name);
  }

  private List<TemplateArg> arguments(List<Symbol> symbols) {
    List<TemplateArg> arguments = new ArrayList<>();
    for (Symbol symbol : symbols) arguments.add(argument(symbol));
    return arguments;
  }

  private TemplateArg argument(Symbol symbol) {
    switch (symbol) {
      case Symbol.Pack pack -> {
        return new TemplateArg.Pack(arguments(pack.elements()));
      }
      case Symbol.Literal literal -> {
        Type type = type(literal.type());
        if (type.isFloating() || type instanceof ClassType) throw new Unknown(symbol);
        return new TemplateArg.Value(type, new BigInteger(literal.value()).longValue());
      }
      case Symbol.Phrase(String form, List<Symbol> operands) when form.equals("&$") -> {
        Entity entity = entity(operands.getFirst());
        boolean isMember = entity instanceof Field || (entity instanceof Function f && f.hasThis());
        Type type = typeOf(entity, symbol);
        // An array is named alike whether it decays or has its address taken; the first is usual.
        if (!isMember && type instanceof ArrayType array) type = array.element();
        return new TemplateArg.Address(
            isMember && entity.parent instanceof ClassType owner
                ? new MemberPointerType(owner, type)
                : new PointerType(type),
            entity);
      }
      case Symbol.Function _, Symbol.Name _, Symbol.Nested _ when !isHostsOwn(symbol) -> {
        Entity entity = entity(symbol);
        if (entity instanceof Template template) return new TemplateArg.OfTemplate(template);
        if (entity instanceof Function || entity instanceof Variable) {
          return new TemplateArg.Address(ReferenceType.to(typeOf(entity, symbol), false), entity);
        }
      }
      default -> {}
    }
    return new TemplateArg.OfType(type(symbol));
  }

  private static Type typeOf(Entity entity, Symbol symbol) {
    return switch (entity) {
      case Function function -> function.type;
      case Variable variable -> variable.type;
      case Field field -> field.type;
      default -> throw new Unknown(symbol);
    };
  }

  private Type type(Symbol symbol) {
    return switch (symbol) {
      case Symbol.Fundamental fundamental -> primitive(fundamental);
      case Symbol.Qualified qualified ->
          type(qualified.type()).qualified(qualifiers(qualified.qualifiers()));
      case Symbol.Indirect(Symbol target, String sigil) ->
          sigil.equals("*")
              ? new PointerType(type(target))
              : ReferenceType.to(type(target), sigil.equals("&&"));
      case Symbol.MemberPointer pointer ->
          new MemberPointerType(type(pointer.owner()), type(pointer.member()));
      case Symbol.Array(Symbol element, Symbol.Literal length) ->
          new ArrayType(type(element), Long.parseLong(length.value()));
      case Symbol.Array array -> new ArrayType(type(array.element()), ArrayType.UNKNOWN);
      case Symbol.Vector(Symbol.Fundamental element, int length) ->
          new VectorType(primitive(element), length, false);
      case Symbol.Signature signature -> functionType(signature);
      default -> namedType(symbol);
    };
  }

  private Type namedType(Symbol symbol) {
    try {
      if (scope(symbol) instanceof Type named) return named;
      throw new Unknown(symbol);
    } catch (Unknown unknown) {
      ClassType standIn = isHostsOwn(symbol) ? standIn(symbol) : null;
      if (standIn == null) throw unknown;

      return standIn;
    }
  }

  /** Whether a name comes from the host's headers, rather than from the program's own classes. */
  private boolean isHostsOwn(Symbol symbol) {
    Symbol name = symbol instanceof Symbol.Specialization it ? it.template() : symbol;
    return switch (name) {
      case Symbol.Name(String identifier) ->
          !identifier.startsWith("__gpucc_") && candidates(name).isEmpty();
      case Symbol.Nested(Symbol outer, Symbol.Name(String identifier)) ->
          !identifier.startsWith("__gpucc_")
              && (isHostsOwn(outer)
                  || (scope(outer) instanceof Namespace && candidates(name).isEmpty()));
      default -> false;
    };
  }

  /** It stands in its own namespace if that is known, and else has the whole text as its name. */
  private @Nullable ClassType standIn(Symbol symbol) {
    if (symbol instanceof Symbol.Nested(Symbol outer, Symbol.Name(String identifier))
        && !isHostsOwn(outer)
        && scope(outer) instanceof Namespace namespace) {
      return unit.standIn(namespace, identifier);
    }
    return unit.standIn(unit.globalNamespace(), Demangler.text(symbol));
  }

  private Type functionType(Symbol.Signature signature) {
    List<Type> parameters = new ArrayList<>();
    boolean variadic = false;
    for (Symbol parameter : signature.parameters()) {
      if (parameter instanceof Symbol.Fundamental(String name) && name.equals("...")) {
        variadic = true;
      } else {
        parameters.add(type(parameter));
      }
    }
    String qualifiers = signature.qualifiers();
    FunctionType.RefQualifier reference =
        qualifiers.contains("&&")
            ? FunctionType.RefQualifier.RVALUE
            : qualifiers.contains("&")
                ? FunctionType.RefQualifier.LVALUE
                : FunctionType.RefQualifier.NONE;
    Type result = type(Objects.requireNonNull(signature.result()));
    return new FunctionType(result, parameters, variadic, qualifiers(qualifiers), reference)
        .withNoexcept(qualifiers.contains("noexcept"));
  }

  private static int qualifiers(String words) {
    return (words.contains("const") ? Qualifier.CONST : 0)
        | (words.contains("volatile") ? Qualifier.VOLATILE : 0)
        | (words.contains("restrict") ? Qualifier.RESTRICT : 0);
  }

  private static Primitive primitive(Symbol.Fundamental symbol) {
    for (Primitive primitive : Primitive.values()) {
      if (primitive.toString().equals(symbol.spelling())) return primitive;
    }
    throw new Unknown(symbol);
  }
}
