package gpucc.sema.template;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TypeExpr;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.AddressSpace;
import gpucc.sema.model.Alias;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.model.VectorType;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The attributes that make a vector, name an address space or ask for an alignment. */
public final class TypeAttributes {
  static final int MAX_VECTOR_LENGTH = 1024;

  /** Attributes that change a layout or what code does, and so cannot just be ignored. */
  private static final Set<String> UNSUPPORTED_ATTRIBUTES =
      Set.of("mode", "cleanup", "ms_struct", "scalar_storage_order", "matrix_type", "alias");

  private static final int AMDGPU_GLOBAL = 1;
  private static final int AMDGPU_LOCAL = 3;
  private static final int AMDGPU_CONSTANT = 4;
  private static final int AMDGPU_PRIVATE = 5;

  private final TemplateContext sema;

  /**
   * The least alignment that any typedef gives a type. Most programs have none, which spares a
   * lookup of each type name.
   */
  private final Map<Type, Integer> leastAlignments = new HashMap<>();

  TypeAttributes(TemplateContext sema) {
    this.sema = sema;
  }

  public void noteTypedef(Alias alias) {
    if (alias.alignment != 0) {
      leastAlignments.merge(
          alias.type.innermostElement().unqualified(), alias.alignment, Math::min);
    }
  }

  public int leastAlignment(Type type) {
    return leastAlignments.isEmpty()
        ? Integer.MAX_VALUE
        : leastAlignments.getOrDefault(type.innermostElement().unqualified(), Integer.MAX_VALUE);
  }

  Type apply(TypeExpr.Attributed syntax, Scope scope) {
    Attribute attribute = syntax.attribute();
    return switch (attribute.name()) {
      case "vector_size", "ext_vector_type" -> {
        Type type = sema.types.resolve(syntax.type(), scope);
        boolean extended = attribute.name().equals("ext_vector_type");
        long size = argument(attribute, scope);
        if (!type.isArithmetic() || size <= 0) {
          throw Problem.INVALID_TYPE.at(syntax.span(), "a vector of", type);
        }
        Primitive element = (Primitive) type.unqualified();
        long length = extended ? size : size / element.bytes();
        if (length < 1 || length > MAX_VECTOR_LENGTH) {
          throw Problem.INVALID_TYPE.at(syntax.span(), "a vector that long of", type);
        }
        yield new VectorType(element, (int) length, extended).qualified(type.qualifiers());
      }
      case "address_space" ->
          inSpace(
              syntax,
              scope,
              switch ((int) argument(attribute, scope)) {
                case 0 -> AddressSpace.DEFAULT;
                case AMDGPU_GLOBAL -> AddressSpace.GLOBAL;
                case AMDGPU_LOCAL -> AddressSpace.LOCAL;
                case AMDGPU_CONSTANT -> AddressSpace.CONSTANT;
                case AMDGPU_PRIVATE -> AddressSpace.PRIVATE;
                default -> throw Problem.UNSUPPORTED.at(attribute.span(), "this address space");
              });
      case "opencl_global" -> inSpace(syntax, scope, AddressSpace.GLOBAL);
      case "opencl_local" -> inSpace(syntax, scope, AddressSpace.LOCAL);
      case "opencl_constant" -> inSpace(syntax, scope, AddressSpace.CONSTANT);
      case "opencl_private", "opencl_generic" -> inSpace(syntax, scope, AddressSpace.DEFAULT);
      default -> sema.types.pattern(syntax.type(), scope);
    };
  }

  private Type inSpace(TypeExpr.Attributed syntax, Scope scope, AddressSpace space) {
    Type type = sema.types.pattern(syntax.type(), scope);
    if (type.addressSpace() != AddressSpace.DEFAULT && type.addressSpace() != space) {
      throw Problem.TWO_ADDRESS_SPACES.at(syntax.span());
    }
    return type.qualified(space.qualifier());
  }

  private long argument(Attribute attribute, Scope scope) {
    if (attribute.arguments().size() != 1) {
      throw Problem.ATTRIBUTE_ARGUMENTS.at(attribute.span(), attribute.name());
    }
    return sema.constants.integer(
        attribute.arguments().getFirst(), scope, "the argument of an attribute");
  }

  /** The largest alignment that a declaration's attributes or its type's typedef ask for, or 0. */
  public int alignment(Specifiers specifiers, @Nullable TypeExpr type, Scope scope) {
    long alignment = type == null ? 0 : typedefAlignment(type, scope);
    for (Attribute attribute : specifiers.attributes()) {
      if (UNSUPPORTED_ATTRIBUTES.contains(attribute.name())) {
        throw Problem.UNSUPPORTED.at(attribute.span(), "the attribute '" + attribute.name() + "'");
      }
      if (!attribute.name().equals("aligned")) continue;
      if (attribute.arguments().isEmpty()) {
        alignment = Math.max(alignment, Primitive.LONG_DOUBLE.bytes());
      }
      for (Operand argument : sema.reader().operands(attribute.arguments(), scope.unevaluated())) {
        long value = sema.constants.integer(Untyped.typed(argument), "an alignment");
        if (Long.bitCount(value) > 1 || value < 0 || value > 1 << 28) {
          throw Problem.BAD_ALIGNMENT.at(attribute.span());
        }
        alignment = Math.max(alignment, value);
      }
    }
    return (int) alignment;
  }

  public int typedefAlignment(TypeExpr type, Scope scope) {
    if (leastAlignments.isEmpty()) return 0;
    return switch (type) {
      case TypeExpr.Qualified qualified -> typedefAlignment(qualified.type(), scope);
      case TypeExpr.Attributed attributed -> typedefAlignment(attributed.type(), scope);
      case TypeExpr.Array array -> typedefAlignment(array.element(), scope);
      case TypeExpr.Decltype(_, Expr operand, _)
          when operand instanceof Expr.Id || operand instanceof Expr.Member ->
          switch (sema.reader().operand(operand, scope.unevaluated())) {
            case Typed.Member member when !member.field().type.isReference() ->
                member.field().typedefAlignment;
            case Typed.VariableRef(_, _, Variable variable) when !variable.type.isReference() ->
                variable.typedefAlignment;
            default -> 0;
          };
      case TypeExpr.Named(_, Name name) when name.last() instanceof Name.Identifier ->
          sema.lookup.require(name, scope, Lookup.Want.TYPE).getFirst() instanceof Alias alias
              ? alias.alignment
              : 0;
      default -> 0;
    };
  }
}
