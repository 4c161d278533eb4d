package gpucc.sema.declare;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Entity;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.template.Deduction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The members of class templates that are defined outside their class. Each waits here until a
 * specialization needs a member of its name.
 */
public final class OutOfLine {
  private record Member(
      List<List<TemplateParameter>> headers, Decl declaration, Name name, Scope scope) {}

  /** A definition with the parameters of its classes bound; {@code own} are those left over. */
  public record Bound(Decl declaration, Scope scope, @Nullable List<TemplateParameter> own) {}

  private final DeclarationContext sema;
  private final Map<String, List<Member>> members = new HashMap<>();

  OutOfLine(DeclarationContext sema) {
    this.sema = sema;
  }

  /** Keeps a declaration whose qualifier mentions template parameters, and tells if it did. */
  boolean keepIfDependent(
      List<List<TemplateParameter>> headers, Decl declaration, Name name, Scope scope) {
    if (headers.isEmpty() || !mentionsParameter(headers, name)) return false;
    members
        .computeIfAbsent(name.text(), text -> new ArrayList<>())
        .add(new Member(headers, declaration, name, scope));
    return true;
  }

  private boolean mentionsParameter(List<List<TemplateParameter>> headers, Name name) {
    Span qualifier =
        Span.of(
            name.qualifiers().isEmpty()
                ? name.span().first()
                : name.qualifiers().getFirst().span().first(),
            name.last().span().first());
    for (Token token : sema.unit.tokensOf(qualifier)) {
      for (List<TemplateParameter> header : headers) {
        for (TemplateParameter parameter : header) {
          if (token.text().equals(parameter.name())) return true;
        }
      }
    }
    return false;
  }

  /** The definitions of members called {@code name} that belong to {@code owner}'s pattern. */
  public List<Bound> find(String name, SourceClass owner) {
    List<Bound> found = new ArrayList<>();
    for (Member member : members.getOrDefault(name, List.of())) {
      Bound bound = bind(member, owner);
      if (bound != null) found.add(bound);
    }
    return found;
  }

  private @Nullable Bound bind(Member member, SourceClass owner) {
    List<Name.Part> parts = member.name().qualifiers();
    Entity[] named = new Entity[parts.size()];
    Entity entity = owner;
    for (int i = parts.size() - 1; i >= 0; i--) {
      if (entity == null || !entity.name.equals(parts.get(i).text())) return null;
      named[i] = entity;
      entity = entity.parent;
    }
    if (!member.scope().encloses(owner.scope())) return null;
    Scope lexical = member.scope();
    Scope result = owner.scope();
    int used = 0;
    for (int i = 0; i < named.length; i++) {
      List<TemplateArgument> written = parts.get(i).arguments();
      if (written == null) continue;
      if (used == member.headers().size()
          || !(named[i] instanceof SourceClass type)
          || !(type.template instanceof SourceTemplate template)) {
        return null;
      }
      Header header = new Header(member.headers().get(used++), member.declaration(), lexical);
      List<TemplateArg> pattern =
          sema.templates.patternArguments(
              template, written, header.pattern(), member.name().span());
      List<TemplateArg> origin =
          type.partial != null
              ? type.partial.arguments()
              : Patterns.flatten(Header.placeholders(template.parameters()));
      if (!header.parameters().isEmpty()
          && (type.isExplicitSpecialization || !pattern.equals(origin))) {
        return null;
      }
      Deduction deduction = new Deduction(header.parameters());
      if (!deduction.matchAll(pattern, Patterns.flatten(type.templateArguments))) return null;
      List<TemplateArg> arguments =
          sema.templateArguments.finish(List.of(header), deduction, member.name().span());
      lexical = header.bind(arguments);
      result = Header.bind(header.parameters(), arguments, result);
    }
    return new Bound(
        member.declaration(),
        result,
        used < member.headers().size() ? member.headers().get(used) : null);
  }

  void define(SourceFunction function, SourceClass owner) {
    for (Bound bound : find(function.name, owner)) {
      if (bound.own() != null
          || !(bound.declaration() instanceof Decl.Function syntax)
          || syntax.type().parameters().size()
              != function.declarations.getFirst().syntax().type().parameters().size()) {
        continue;
      }
      SourceFunction written;
      try {
        written = sema.functions.create(syntax, bound.scope(), owner, owner.scope());
      } catch (SemanticError hostOnly) {
        continue;
      }
      if (!FunctionDeclarations.isSameFunction(function, written)
          || !sema.constraints.areSame(function, written)) {
        continue;
      }
      function.declarations.addAll(written.declarations);
      function.definition = written.definition;
      function.target = FunctionDeclarations.mergeTargets(function.target, written.target);
      if (written.synthesizer != null) {
        function.synthesizer = () -> sema.specialMembers.synthesize(function);
      }
      return;
    }
  }

  void define(SourceTemplate template, SourceClass owner) {
    List<Header> alike = new ArrayList<>();
    for (Bound bound : find(template.name, owner)) {
      List<TemplateParameter> own = bound.own();
      if (own == null || !(bound.declaration() instanceof Decl.Function)) continue;
      Header header = new Header(own, bound.declaration(), bound.scope());
      if (!FunctionTemplates.hasSameShape(template.header(), header)) continue;
      if (sema.functionTemplates.isSameTemplate(template, header)) {
        sema.functionTemplates.addHeader(template, header);
        return;
      }
      alike.add(header);
    }
    // A member's name may be qualified in one declaration and not in the other.
    if (alike.size() == 1
        && sema.functionTemplates
            .patternOf(alike.getFirst(), owner)
            .parameters()
            .equals(template.pattern().parameters())) {
      sema.functionTemplates.addHeader(template, alike.getFirst());
    }
  }
}
