package gpucc.sema.scope;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Type;
import gpucc.sema.tree.FunctionBody;
import org.jspecify.annotations.Nullable;

/** What is analysed only when it is first needed, whoever needs it. */
public interface Definitions {

  void define(SourceClass type);

  SourceFunction destructor(SourceClass type);

  @Nullable SourceFunction deallocator(SourceClass type);

  SourceFunction create(Decl.Function syntax, Scope scope, Entity parent, Scope home);

  SourceVariable create(Decl.Variable syntax, Scope scope, Entity parent, boolean isExtern);

  void findDefinition(SourceFunction function);

  void findDefinition(SourceVariable variable);

  @Nullable FunctionBody body(SourceFunction function);

  Type resultOf(SourceFunction function, Span use);

  void analyseInitializer(SourceVariable variable);

  FunctionType patternOf(Header header, @Nullable Entity parent);

  Function.Attribute evaluate(Attribute attribute, Scope scope);
}
