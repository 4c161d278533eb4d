package gpucc.boundary.link;

import gpucc.boundary.plan.KernelIds;
import gpucc.frontend.source.Span;
import gpucc.sema.TranslationUnit;
import gpucc.sema.abi.Demangler;
import gpucc.sema.abi.Mangler;
import gpucc.sema.abi.Symbol;
import gpucc.sema.abi.SymbolParser;
import gpucc.sema.constant.FloatFormats;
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
  /** The host rewriter's names for two types that g++ lacks. */
  private static final Symbol BFLOAT16 = new Symbol.Name("__gpucc_bf16");

  private static final Symbol VECTOR = new Symbol.Name("__gpucc_vector");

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

  /**
   * The kernel that a launch stub names by its symbol and by the id of its definition; null if the
   * device side has none.
   */
  static @Nullable Function kernel(TranslationUnit unit, KernelIds ids, HostAssembly.Kernel stub) {
    Symbol name = SymbolParser.parseName(stub.symbol());
    if (name == null || !ids.contains(stub.id())) {
      return resolve(unit, stub.symbol()) instanceof Function function ? function : null;
    }
    try {
      List<Entity> candidates = new ArrayList<>(new HostInstantiations(unit).candidates(name));
      if (!stub.symbol().startsWith("_Z")) candidates.addAll(unit.kernels());
      for (Entity entity : candidates) {
        if (entity instanceof Function function && isNamed(unit, ids, function, stub)) {
          return function;
        }
      }
      return null;
    } catch (Unknown _) {
      return null;
    }
  }

  static boolean isNamed(
      TranslationUnit unit, KernelIds ids, Function kernel, HostAssembly.Kernel stub) {
    Span definition = unit.definitionOf(kernel);
    return definition != null && ids.of(definition) == stub.id();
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
    if (overloads.size() > 1) overloads.removeIf(overload -> !hasSignature(overload, symbol));
    if (overloads.size() != 1) throw new Unknown(symbol);
    return overloads.getFirst();
  }

  private static boolean hasSignature(@Nullable Function function, Symbol.Function symbol) {
    return function != null
        && SymbolParser.parse(Mangler.mangle(function)) instanceof Symbol.Function own
        && own.signature().equals(symbol.signature());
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
      case Symbol.Local local -> localCandidates(local, local.entity());
      default -> throw new Unknown(name);
    };
  }

  private List<Entity> localCandidates(Symbol.Local local, Symbol name) {
    if (name instanceof Symbol.Nested nested) {
      return members(firstScope(localCandidates(local, nested.scope()), name), nested.member());
    }
    if (!(name instanceof Symbol.Name(String identifier))) throw new Unknown(name);
    // The function of a lambda's local type is itself local, to the one that has the syntax.
    Symbol function = local.function();
    boolean inLambda = false;
    while (function instanceof Symbol.Function(Symbol.Local outer, _)) {
      function = outer.function();
      inLambda = true;
    }
    List<TranslationUnit.HostDefinition> homes = new ArrayList<>();
    for (TranslationUnit.HostDefinition home : definitions(function)) {
      if (home.localType(identifier, local.namesakes(), inLambda) != null) homes.add(home);
    }
    if (homes.size() > 1 && function instanceof Symbol.Function encoding) {
      homes.removeIf(home -> !hasSignature(home.declared(), encoding));
    }
    if (homes.size() != 1) throw new Unknown(local);
    return List.of(
        Objects.requireNonNull(
            homes.getFirst().localType(identifier, local.namesakes(), inLambda)));
  }

  private List<TranslationUnit.HostDefinition> definitions(Symbol function) {
    Symbol name = function instanceof Symbol.Function encoding ? encoding.name() : function;
    List<TemplateArg> arguments = List.of();
    if (name instanceof Symbol.Specialization specialization) {
      arguments = arguments(specialization.arguments());
      name = specialization.template();
    }
    Entity parent = unit.globalNamespace();
    if (name instanceof Symbol.Nested nested) {
      parent = scope(nested.scope());
      name = nested.member();
    }
    String text =
        switch (name) {
          case Symbol.Name(String identifier) -> identifier;
          case Symbol.Structor(boolean isDestructor) -> (isDestructor ? "~" : "") + parent.name;
          default -> throw new Unknown(name);
        };
    return unit.hostDefinitions(parent, text, arguments);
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
        if (type.is(Primitive.LONG_DOUBLE) || type.isClassOrArray()) throw new Unknown(symbol);
        if (type instanceof Primitive real && real.isFloating()) {
          double value = FloatFormats.fromBits(real, Long.parseUnsignedLong(literal.value(), 16));
          return new TemplateArg.Value(type, Double.doubleToRawLongBits(value));
        }
        return new TemplateArg.Value(type, new BigInteger(literal.value()).longValue());
      }
      case Symbol.Phrase(String form, List<Symbol> operands) when form.equals(Symbol.BRACED) -> {
        List<TemplateArg> parts = arguments(((Symbol.Pack) operands.getLast()).elements());
        TemplateArg object = unit.compound(type(operands.getFirst()).withoutQualifiers(), parts);
        if (object == null) throw new Unknown(symbol);
        return object;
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
      case Symbol.Function _, Symbol.Name _, Symbol.Nested _
          when !symbol.equals(BFLOAT16) && !isHostsOwn(symbol) -> {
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
      case Symbol.Name name when name.equals(BFLOAT16) -> Primitive.BFLOAT16;
      case Symbol.Specialization(Symbol template, List<Symbol> arguments)
          when template.equals(VECTOR)
              && type(arguments.getFirst()) instanceof Primitive element
              && arguments.getLast() instanceof Symbol.Literal length ->
          new VectorType(element, Integer.parseInt(length.value()), true);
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
