package gpucc.sema.overload;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Initializer;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives variables of every kind their initialisers. */
public final class VariableInitializers {
  private final OverloadContext sema;

  VariableInitializers(OverloadContext sema) {
    this.sema = sema;
  }

  /** Completes a variable's type from its initialiser, and gives it that initialiser. */
  public void initialize(Variable variable, @Nullable Initializer syntax, Scope scope) {
    if (syntax == null) {
      if (variable.type.unqualified() instanceof DependentType.Deduced) {
        variable.type =
            sema.guides.complete(
                variable.type,
                new Initialization.Source(
                    variable.span, List.of(), Initialization.Source.Syntax.PARENTHESES),
                null);
      }
      boolean isLocalConstant =
          variable.storage == Variable.Storage.AUTOMATIC
              && variable.type.isConst()
              && variable.type.isScalar()
              && !sema.language.isOpenCl();
      if (Patterns.hasPlaceholder(variable.type)
          || variable.type.isReference()
          || isLocalConstant) {
        throw Problem.NEEDS_INITIALIZER.at(variable.span, variable.name, variable.type);
      }
      sema.classes.requireConcrete(variable.type, variable.span);
      // As with nvcc, no constructor runs for shared memory.
      if (variable.memory != Variable.Memory.SHARED) {
        finish(variable, sema.initialization.byDefault(variable.type, variable.span));
      }
      return;
    }
    if (variable.memory == Variable.Memory.SHARED) {
      throw Problem.SHARED_INITIALIZER.at(syntax.span());
    }
    initialize(variable, sema.initialization.analyse(syntax, scope), soleExpression(syntax));
  }

  public void initialize(Variable variable, Initialization.Source source, @Nullable Expr syntax) {
    variable.type = sema.guides.complete(variable.type, source, syntax);
    boolean lacksLength = variable.type instanceof ArrayType array && array.length() < 0;
    if (!variable.type.isReference()) {
      sema.classes.requireConcrete(
          lacksLength ? variable.type.innermostElement() : variable.type, variable.span);
    }
    Typed value = sema.initialization.from(variable.type, source);
    if (variable.type instanceof ArrayType array && lacksLength) {
      variable.type = new ArrayType(array.element(), ((ArrayType) value.type()).length());
    }
    finish(variable, value);
  }

  /** How the expression is written matters to {@code decltype(auto)}. */
  private static @Nullable Expr soleExpression(Initializer syntax) {
    List<Expr> all =
        switch (syntax) {
          case Initializer.Copy copy -> List.of(copy.value());
          case Initializer.Direct direct -> direct.arguments();
          case Initializer.Braced braced -> braced.list().elements();
        };
    return all.size() == 1 ? all.getFirst() : null;
  }

  private static void finish(Variable variable, Typed value) {
    if (!(value instanceof Typed.Uninitialized)) {
      variable.setInitializer(Lifetimes.extend(value));
    } else if (variable.storage == Variable.Storage.STATIC
        && variable.type.isConst()
        && variable.type.isClass()) {
      variable.setInitializer(new Typed.Zero(value.span(), value.type()));
    }
  }
}
