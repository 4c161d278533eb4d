package gpucc.sema.expression;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.Language;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.AddressSpace;
import gpucc.sema.model.Alias;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where OpenCL C differs from C++ beyond its vectors. Private and generic memory are both the
 * default address space, to which the named ones convert, in version 1.2 as in 2.0.
 */
public final class OpenCl {
  private final ExpressionContext sema;

  OpenCl(ExpressionContext sema) {
    this.sema = sema;
  }

  /** Whether the rules of C hold here: the bundled headers are C++ even for OpenCL. */
  public boolean isC(Span span) {
    return sema.language.isOpenCl() && !span.isBundled();
  }

  /** In C, a struct or enumeration that is defined inside a struct is not its member. */
  public static boolean belongsToFile(Decl member) {
    return member instanceof Decl.Enum
        || (member instanceof Decl.Class type && !type.isAnonymous());
  }

  /** Where a variable outside functions lives; {@code marked} is what CUDA's attributes say. */
  public Variable.Memory memoryOf(Variable variable, Variable.Memory marked) {
    if (!sema.language.isOpenCl()
        || (variable.span.isBundled() && variable.type.addressSpace() == AddressSpace.DEFAULT)) {
      return marked;
    }
    return switch (variable.type.addressSpace()) {
      case CONSTANT -> Variable.Memory.CONSTANT;
      case LOCAL ->
          throw Problem.ADDRESS_SPACE_HERE.at(variable.span, "'__local'", "outside a kernel");
      default -> {
        if (sema.language == Language.OPENCL_1_2 && !variable.type.isConst()) {
          throw Problem.NEEDS_CONSTANT_SPACE.at(variable.span);
        }
        yield Variable.Memory.DEVICE;
      }
    };
  }

  public Variable.Memory memoryOfLocal(Type type, Variable.Memory marked) {
    return switch (type.addressSpace()) {
      case LOCAL -> Variable.Memory.SHARED;
      case CONSTANT -> Variable.Memory.CONSTANT;
      case GLOBAL -> Variable.Memory.DEVICE;
      default -> marked;
    };
  }

  /** The conversions between pointers that C allows and C++ does not; or null. */
  public @Nullable Typed convertAsInC(Typed value, Type to) {
    Type from = Trees.decayed(value.type());
    if (!sema.language.isOpenCl() || !from.isPointer() || !to.isPointer()) return null;
    AddressSpace space = to.pointee().addressSpace();
    boolean isLiteral = space == AddressSpace.CONSTANT && value instanceof Typed.StringConstant;
    return space == AddressSpace.DEFAULT || space == from.pointee().addressSpace() || isLiteral
        ? Trees.cast(CastKind.REINTERPRET, to.unqualified(), sema.values.rvalue(value))
        : null;
  }

  /** Checks a kernel's parameters, and notes how they were written for its argument info. */
  public void checkKernel(SourceFunction.Declaration definition, List<Variable> parameters) {
    for (int i = 0; i < parameters.size(); i++) {
      Variable parameter = parameters.get(i);
      TypeExpr written = definition.syntax().type().parameters().get(i).type();
      parameter.typedefSpelling = typedefSpelling(written, definition.scope());
      parameter.access = accessOf(written, definition.scope());
      Type type = parameter.type;
      // The bundled header may spell an image or a sampler as a pointer to a class of its own.
      boolean isOpaque =
          type.isPointer()
              && type.pointee().unqualified() instanceof ClassType record
              && record.span.isBundled();
      if (type.isPointer() && !isOpaque && type.pointee().addressSpace() == AddressSpace.DEFAULT) {
        throw Problem.KERNEL_POINTER.at(parameter.span);
      }
      if (type.addressSpace() != AddressSpace.DEFAULT) {
        throw Problem.ADDRESS_SPACE_HERE.at(
            parameter.span, "an address space", "on a parameter itself");
      }
    }
  }

  private String typedefSpelling(TypeExpr type, Scope scope) {
    TypeExpr inner =
        type instanceof TypeExpr.Pointer pointer
            ? pointer.pointee()
            : type instanceof TypeExpr.Array array ? array.element() : null;
    if (inner != null) {
      String pointee = typedefSpelling(inner, scope);
      return pointee.isEmpty() ? pointee : pointee + "*";
    }
    return switch (type) {
      case TypeExpr.Qualified qualified -> typedefSpelling(qualified.type(), scope);
      case TypeExpr.Attributed attributed -> typedefSpelling(attributed.type(), scope);
      case TypeExpr.Named named -> named.name().text();
      default -> "";
    };
  }

  /** The access qualifier that a type has, itself or through a typedef; or empty. */
  public String accessOf(TypeExpr type, Scope scope) {
    return switch (type) {
      case TypeExpr.Qualified qualified -> accessOf(qualified.type(), scope);
      case TypeExpr.Attributed attributed ->
          switch (attributed.attribute().name()) {
            case "opencl_read_only" -> "read_only";
            case "opencl_write_only" -> "write_only";
            case "opencl_read_write" -> "read_write";
            default -> accessOf(attributed.type(), scope);
          };
      case TypeExpr.Named named when named.name().last() instanceof Name.Identifier ->
          sema.lookup.require(named.name(), scope, Lookup.Want.TYPE).getFirst()
                  instanceof Alias alias
              ? alias.access
              : "";
      default -> "";
    };
  }
}
