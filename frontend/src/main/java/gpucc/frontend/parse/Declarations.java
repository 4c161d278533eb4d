package gpucc.frontend.parse;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.Body;
import gpucc.frontend.ast.BuiltinType;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Declared;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Initializer;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.SourceMap;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.ast.Tag;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.parse.NameScanner.Scan;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds declarations from their parts, and enters their names in the parser's scopes. */
final class Declarations {
  private final Cursor cursor;
  private final TokenArray tokens;
  private final Scopes scopes;
  private final NameScanner names;

  Declarations(Cursor cursor, NameScanner names) {
    this.cursor = cursor;
    this.tokens = cursor.tokens;
    this.scopes = cursor.scopes;
    this.names = names;
  }

  private Symbol declare(String name, Symbol.Kind kind) {
    return scopes.current().declaring().declare(name, kind, cursor.position - 1);
  }

  private boolean isTemplated(Scope scope) {
    return scope.kind == Scope.Kind.TEMPLATE;
  }

  private Symbol.Kind typeKind() {
    return isTemplated(scopes.current()) ? Symbol.Kind.TYPE_TEMPLATE : Symbol.Kind.TYPE;
  }

  void local(Name name, boolean isPack) {
    declare(name.text(), Symbol.Kind.VARIABLE).isPack = isPack;
  }

  void enterNamespace(List<Name> path, BitSet inline) {
    for (int i = 0; i < Math.max(1, path.size()); i++) {
      Scope outer = scopes.current();
      String name = path.isEmpty() ? "" : path.get(i).text();
      Scope inner = declare(name, Symbol.Kind.NAMESPACE).ownMembers(Scope.Kind.NAMESPACE, outer);
      inner.name = name;
      if (inline.get(i) || path.isEmpty()) outer.include(inner);
      scopes.restore(inner);
    }
  }

  static Decl namespace(Span span, List<Name> path, BitSet inline, List<Decl> members) {
    if (path.isEmpty()) return new Decl.Namespace(span, null, inline.get(0), members);
    List<Decl> inner = members;
    for (int i = path.size() - 1; i >= 0; i--) {
      inner =
          List.of(new Decl.Namespace(path.get(i).span(), path.get(i).text(), inline.get(i), inner));
    }
    return inner.get(0);
  }

  Decl namespaceAlias(Name alias, Name target, Scan found) {
    declare(alias.text(), Symbol.Kind.NAMESPACE).target = found.symbol();
    return new Decl.NamespaceAlias(alias.span(), alias.text(), target);
  }

  Decl usingDirective(Name namespace, Scan found) {
    Symbol symbol = found.symbol();
    Scope used = symbol == null ? null : symbol.members();
    if (used != null) scopes.current().include(used);
    return new Decl.UsingDirective(namespace.span(), namespace);
  }

  Decl usingEnum(Name enumeration, Scan found) {
    Symbol symbol = found.symbol();
    Scope used = symbol == null ? null : symbol.members();
    if (used != null) scopes.current().absorb(used);
    return new Decl.UsingEnum(enumeration.span(), enumeration);
  }

  /** Declares what a using-declaration names. */
  void usedName(Scan found, boolean isType) {
    String name = tokens.text(found.last());
    Symbol symbol = found.symbol();
    boolean constructors =
        found.lastQualifier() >= 0 && name.equals(tokens.text(found.lastQualifier()));
    if (!tokens.is(found.last(), TokenKind.IDENTIFIER) || (constructors && found.inClass())) return;
    Scope scope = scopes.current().declaring();
    if (symbol != null) {
      Symbol declared = scope.declare(name, symbol.kind, found.last());
      declared.target = symbol;
      declared.isExternal = true;
    } else if (isType) {
      scope.declare(name, Symbol.Kind.TYPE, found.last());
    } else if (scope.kind == Scope.Kind.CLASS) {
      scope.addUnseenMember(name, found.last());
    }
  }

  void alias(
      Name name,
      List<Attribute> attributes,
      SpecifierSet written,
      Declarator shape,
      TypeExpr type,
      List<Decl> out) {
    addDefinedTag(written, shape.isPlain() ? name.text() : null, out);
    Symbol named = written.named;
    declare(name.text(), typeKind()).target = named;
    Declarator declarator = new Declarator();
    declarator.attributes.addAll(attributes);
    SpecifierSet specifiers = new SpecifierSet();
    specifiers.setType(type, named);
    out.add(
        new Decl.Alias(
            name.span(),
            declarator.specifiers(specifiers),
            declarator.type(specifiers, name.span()),
            name));
  }

  static Decl linkage(Expr.StringLiteral language, boolean hasBraces, List<Decl> members) {
    if (!language.units().equals("C") && !language.units().equals("C++")) {
      throw new SyntaxError(language.span(), FrontendMessage.UNKNOWN_LANGUAGE);
    }
    return new Decl.Linkage(language.span(), language.units().equals("C"), hasBraces, members);
  }

  static Decl only(List<Decl> declarations, Span span) {
    if (declarations.size() != 1) throw new SyntaxError(span, FrontendMessage.ONE_DECLARATOR);
    return declarations.get(0);
  }

  static Stmt.Condition condition(List<Decl> declarations, Span span) {
    if (only(declarations, span) instanceof Decl.Variable variable
        && variable.initializer() != null) {
      return new Stmt.Condition.Declared(variable);
    }
    throw new SyntaxError(span, FrontendMessage.EXPECTED, "a variable with an initializer");
  }

  static Attribute attribute(Span span, String name, List<Expr> arguments) {
    boolean wrapped = name.length() > 4 && name.startsWith("__") && name.endsWith("__");
    return new Attribute(span, wrapped ? name.substring(2, name.length() - 2) : name, arguments);
  }

  TemplateParameter typeParameter(
      Span span,
      @Nullable List<TemplateParameter> head,
      @Nullable Name name,
      boolean isPack,
      @Nullable TypeExpr fallback) {
    String text = name == null ? null : name.text();
    declareParameter(name, head == null ? Symbol.Kind.TYPE : Symbol.Kind.TYPE_TEMPLATE, isPack);
    if (head == null) return new TemplateParameter.Type(span, text, isPack, fallback, null);
    return new TemplateParameter.Template(span, text, isPack, head, fallback, null);
  }

  TemplateParameter constrainedParameter(
      Span span, Name concept, @Nullable Name name, boolean isPack, @Nullable TypeExpr fallback) {
    declareParameter(name, Symbol.Kind.TYPE, isPack);
    String text = name == null ? unnamedParameter() : name.text();
    return TypeSyntax.typeParameter(span, text, isPack, fallback, concept);
  }

  /** A constraint must name its parameter. */
  private String unnamedParameter() {
    return "unnamed:" + cursor.position;
  }

  Decl concept(Name name, Expr constraint) {
    declare(name.text(), Symbol.Kind.CONCEPT);
    return new Decl.Concept(name.span(), name, constraint);
  }

  TemplateParameter valueParameter(Parameter parameter) {
    Span span = parameter.span();
    String name = parameter.name() == null ? null : parameter.name().text();
    Expr constraint = null;
    if (parameter.type() instanceof TypeExpr.Auto(_, _, Name concept) && concept != null) {
      if (name == null) name = unnamedParameter();
      TypeExpr type = new TypeExpr.Decltype(span, new Expr.Id(span, Name.of(span, name)), false);
      constraint = TypeSyntax.constraint(concept, type, parameter.isPack());
    }
    return new TemplateParameter.Value(
        span, name, parameter.isPack(), parameter.type(), parameter.defaultValue(), constraint);
  }

  Parameter parameter(Span span, SpecifierSet shared, Declarator declarator, @Nullable Expr value) {
    Name name = declarator.name;
    declareParameter(name, Symbol.Kind.VARIABLE, declarator.isPack);
    Parameter parameter =
        new Parameter(
            name == null ? span : new Span(span.first(), span.last(), name.span().point()),
            declarator.specifiers(shared),
            declarator.type(shared, span),
            name,
            declarator.isPack,
            value);
    cursor.file.landmarks.note(
        parameter.span(),
        SourceMap.Part.BEFORE_NAME,
        tokens.token(declarator.namePlace - 1).span());
    return parameter;
  }

  private void declareParameter(@Nullable Name name, Symbol.Kind kind, boolean isPack) {
    if (name == null) return;
    Symbol symbol = scopes.current().declare(name.text(), kind, cursor.position - 1);
    symbol.isTemplateParameter = isTemplated(scopes.current());
    symbol.isPack = isPack;
  }

  /** The symbol that a class or enumeration definition belongs to. */
  private Symbol defined(TagHead head) {
    Scan scan = head.scan;
    Symbol symbol = head.symbol;
    if (symbol != null) return symbol;
    boolean declaredElsewhere = head.name.isQualified() || head.name.last().arguments() != null;
    if (scan != null && declaredElsewhere) symbol = scan.symbol();
    if (symbol == null) {
      symbol = scopes.current().declaring().declare(head.name.text(), typeKind(), head.nameIndex);
    }
    head.symbol = symbol;
    return symbol;
  }

  void enterClass(TagHead head) {
    Symbol symbol = defined(head);
    String pattern = head.scan == null ? "" : pattern(head.nameIndex + 1, head.scan.end());
    Scope owner = head.scan == null ? null : head.scan.owner();
    if (owner != null) scopes.enterQualified(owner);
    Scope all = symbol.ownMembers(Scope.Kind.CLASS, scopes.current().declaring());
    all.name = head.name.text();
    scopes.enter(Scope.Kind.CLASS);
    Scope body = scopes.current();
    body.className = head.name.text();
    body.name = body.className;
    body.declare(body.className, symbol.kind, head.nameIndex).target = symbol;
    all.include(body);
    all.addDefinition(pattern, body);
  }

  /** Template arguments with their parameters numbered; empty for those of the primary template. */
  private String pattern(int open, int end) {
    StringBuilder text = new StringBuilder();
    List<String> parameters = new ArrayList<>();
    boolean isPrimary = true;
    for (int i = open + 1; i < end - 1; i++) {
      Symbol symbol = tokens.is(i, TokenKind.IDENTIFIER) ? names.lookUp(i, false) : null;
      if (symbol != null && symbol.isTemplateParameter) {
        isPrimary &= !parameters.contains(tokens.text(i));
        if (!parameters.contains(tokens.text(i))) parameters.add(tokens.text(i));
        text.append('$').append(parameters.indexOf(tokens.text(i)));
      } else {
        isPrimary &= tokens.is(i, TokenKind.COMMA) || tokens.is(i, TokenKind.ELLIPSIS);
        text.append(tokens.kind(i) == TokenKind.GREATER ? ">" : tokens.text(i)).append(' ');
      }
    }
    return isPrimary ? "" : text.toString();
  }

  void leaveClass(TagHead head) {
    Scope body = scopes.current();
    defined(head).ownMembers(Scope.Kind.CLASS, body).absorb(body);
    if (Outline.lacksSemicolon(tokens, cursor.position)) {
      Span end = Span.of(tokens.token(cursor.position - 1).end());
      throw new SyntaxError(
          end, FrontendMessage.EXPECTED, "';' after " + head.tag.name().toLowerCase(Locale.ROOT));
    }
  }

  void inherit(TagHead head, Scan base) {
    Symbol symbol = base.symbol();
    Scope members = symbol == null ? null : symbol.members();
    if (members == null) return;
    // The names of a base that depends on template parameters need qualifying.
    boolean dependent = false;
    for (int i = base.start(); i < base.end() && !dependent; i++) {
      Symbol mentioned = tokens.is(i, TokenKind.IDENTIFIER) ? names.lookUp(i, false) : null;
      dependent = mentioned != null && mentioned.isTemplateParameter;
    }
    Scope scope = scopes.current();
    (dependent ? defined(head).ownMembers(Scope.Kind.CLASS, scope) : scope).include(members);
  }

  void enterEnum(TagHead head) {
    head.isDefinition = true;
    head.enumerators = new ArrayList<>();
    defined(head);
  }

  void enumerator(TagHead head, Name name, @Nullable Expr value) {
    Objects.requireNonNull(head.enumerators)
        .add(new Decl.Enumerator(name.span(), name.text(), value));
    Scope own = defined(head).ownMembers(Scope.Kind.CLASS, scopes.current());
    own.declare(name.text(), Symbol.Kind.VARIABLE, 0);
    if (head.isScoped) return;
    declare(name.text(), Symbol.Kind.VARIABLE).enumerator =
        head.isUnnamed() ? Declared.Kind.UNNAMED_ENUMERATOR : Declared.Kind.ENUMERATOR;
  }

  /** Makes a class or enumeration the type of its specifiers. */
  void finishTag(TagHead head, SpecifierSet specifiers, boolean standsAlone) {
    Scan scan = head.scan;
    Symbol symbol = scan == null ? null : scan.symbol();
    if (head.isDefinition || (scan != null && standsAlone && !specifiers.has(Specifier.FRIEND))) {
      symbol = defined(head);
    } else if (scan == null) {
      throw new SyntaxError(head.name.span(), FrontendMessage.EXPECTED, "a name or '{'");
    } else if (symbol == null && !scan.isQualified()) {
      Scope scope = scopes.current().outsideClasses();
      Symbol.Kind kind = standsAlone ? typeKind() : Symbol.Kind.TYPE;
      symbol = scope.declare(head.name.text(), kind, head.nameIndex);
    }
    specifiers.setType(new TypeExpr.Elaborated(head.name.span(), head.tag, head.name), symbol);
    specifiers.tag = head;
  }

  void withoutDeclarators(SpecifierSet specifiers, Span span, List<Decl> out) {
    TagHead head = specifiers.tag;
    if (specifiers.has(Specifier.FRIEND)) {
      out.add(new Decl.FriendType(span, specifiers.type(span)));
    } else if (head != null) {
      out.add(tag(head, null, true));
      Scope members = head.isUnnamed() ? defined(head).members() : null;
      if (members != null && head.tag != Tag.ENUM) scopes.current().adopt(members);
    }
  }

  /** A type defined among the specifiers comes before the first thing declared with them. */
  private void addDefinedTag(
      SpecifierSet specifiers, @Nullable String typedefName, List<Decl> out) {
    TagHead head = specifiers.tag;
    if (head != null && head.isDefinition) out.add(tag(head, typedefName, false));
    specifiers.tag = null;
  }

  private Decl tag(TagHead head, @Nullable String typedefName, boolean withoutDeclarators) {
    Decl declaration = head.declaration(typedefName, withoutDeclarators);
    cursor.file.landmarks.note(declaration, SourceMap.Part.BRACES, head.braces);
    return declaration;
  }

  void nameDeclarator(Declarator declarator, Name name, Scan found) {
    declarator.name = name;
    declarator.nameIndex = found.last();
    declarator.inClass = found.inClass();
    Scope owner = found.owner();
    if (owner == null || scopes.atClassScope()) return;
    int qualifier = found.lastQualifier();
    boolean hasArguments = qualifier >= 0 && tokens.is(qualifier + 1, TokenKind.LESS);
    scopes.enterQualified(
        hasArguments ? owner.narrowedTo(pattern(qualifier + 1, found.last() - 1)) : owner);
  }

  /** Declares a declarator's name, which its own initialiser can already use. */
  void introduce(SpecifierSet specifiers, Declarator declarator, Scope scope) {
    for (Name binding : declarator.bindings) local(binding, false);
    Name name = declarator.name;
    if (name == null || name.isQualified() || name.last().arguments() != null) return;
    if (!specifiers.hasType() || specifiers.has(Specifier.FRIEND)) return;
    Symbol.Kind kind;
    if (specifiers.has(Specifier.TYPEDEF)) kind = Symbol.Kind.TYPE;
    else if (declarator.isFunction()) {
      kind = Symbol.Kind.FUNCTION;
    } else kind = isTemplated(scope) ? Symbol.Kind.VARIABLE_TEMPLATE : Symbol.Kind.VARIABLE;
    Symbol symbol = scope.declaring().declare(name.text(), kind, declarator.nameIndex);
    boolean isFirst = symbol.position == declarator.nameIndex;
    symbol.isStatic = specifiers.has(Specifier.STATIC) && (isFirst || symbol.isStatic);
    symbol.isReadOnly = specifiers.qualifiers().isConst() || specifiers.has(Specifier.CONSTEXPR);
    symbol.isConst = symbol.isReadOnly && declarator.isPlain();
    symbol.isExternal =
        scope.kind == Scope.Kind.BLOCK
            && (specifiers.has(Specifier.EXTERN) || kind == Symbol.Kind.FUNCTION);
    if (kind != Symbol.Kind.TYPE || !declarator.isPlain()) return;
    symbol.target = specifiers.named;
    for (Attribute attribute : declarator.attributes) {
      symbol.isVector |= SpecifierSet.makesVector(attribute);
    }
    for (Attribute attribute : specifiers.attributes) {
      symbol.isVector |= SpecifierSet.makesVector(attribute);
    }
  }

  void variable(
      SpecifierSet shared, Declarator declarator, @Nullable Initializer value, List<Decl> out) {
    Name name = declarator.name;
    Span span = name != null ? name.span() : declarator.bindings.get(0).span();
    boolean isTypedef = shared.has(Specifier.TYPEDEF);
    addDefinedTag(
        shared, isTypedef && name != null && declarator.isPlain() ? name.text() : null, out);
    Specifiers specifiers = declarator.specifiers(shared);
    TypeExpr type = declarator.type(shared, span);
    if (isTypedef && value != null) {
      throw new SyntaxError(value.span(), FrontendMessage.EXPECTED, "';' after typedef");
    }
    if (name == null) out.add(new Decl.Binding(span, specifiers, type, declarator.bindings, value));
    else if (isTypedef) {
      out.add(new Decl.Alias(span, specifiers, type, name));
    } else out.add(new Decl.Variable(span, specifiers, type, name, value));
  }

  void bitField(
      SpecifierSet shared,
      @Nullable Declarator written,
      Expr width,
      @Nullable Initializer value,
      List<Decl> out) {
    addDefinedTag(shared, null, out);
    Declarator declarator = written == null ? new Declarator() : written;
    Name name = declarator.name;
    Span span = name == null ? width.span() : name.span();
    out.add(
        new Decl.BitField(
            span,
            declarator.specifiers(shared),
            declarator.type(shared, span),
            name,
            width,
            value));
  }

  void function(
      SpecifierSet shared,
      Declarator declarator,
      Decl.Definition definition,
      @Nullable Body body,
      List<Decl> out) {
    Name name = declarator.name;
    if (name == null || shared.has(Specifier.TYPEDEF)) {
      variable(shared, declarator, null, out);
      return;
    }
    addDefinedTag(shared, null, out);
    Span span = name.span();
    Decl.FunctionKind kind = Decl.FunctionKind.ORDINARY;
    TypeExpr result = new TypeExpr.Builtin(span, BuiltinType.VOID);
    if (shared.hasType()) {
      result = shared.type(span, declarator.attributes);
    } else if (name.last() instanceof Name.Conversion conversion) {
      kind = Decl.FunctionKind.CONVERSION;
      result = conversion.type();
    } else if (name.last() instanceof Name.Destructor) {
      kind = Decl.FunctionKind.DESTRUCTOR;
    } else if (names.isConstructor(declarator.nameIndex)) {
      kind = Decl.FunctionKind.CONSTRUCTOR;
    } else {
      throw new SyntaxError(span, FrontendMessage.MISSING_TYPE);
    }
    TypeExpr.Function type = (TypeExpr.Function) declarator.derive(result);
    if (kind == Decl.FunctionKind.CONSTRUCTOR && type.trailingResult()) {
      kind = Decl.FunctionKind.DEDUCTION_GUIDE;
    }
    boolean isSpecial =
        kind != Decl.FunctionKind.ORDINARY && kind != Decl.FunctionKind.DEDUCTION_GUIDE;
    if (isSpecial
        ? !scopes.atClassScope() && !declarator.inClass
        : !(name.last() instanceof Name.Identifier)) {
      throw new SyntaxError(
          span, isSpecial ? FrontendMessage.NOT_A_MEMBER : FrontendMessage.NO_RESULT_TYPE);
    }
    out.add(
        Constraints.abbreviated(
            new Decl.Function(
                span, declarator.specifiers(shared), kind, type, name, definition, body)));
  }
}
