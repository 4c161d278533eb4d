package gpucc.boundary.rewrite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.boundary.plan.Tokens;
import gpucc.boundary.rewrite.HostText.File;
import gpucc.boundary.rewrite.HostText.Segment;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Keywords;
import gpucc.frontend.lex.Lexer;
import gpucc.frontend.lex.QuotedLiteral;
import gpucc.frontend.lex.Spellings;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of the host preprocessor's output. Nearly all of it is system headers, so only the
 * files that can need rewriting are gathered and lexed; the rest is copied back around them as
 * bytes.
 */
final class HostSource {
  private static final List<TokenKind> NOINLINE =
      List.of(
          TokenKind.ATTRIBUTE,
          TokenKind.L_PAREN,
          TokenKind.L_PAREN,
          TokenKind.IDENTIFIER,
          TokenKind.R_PAREN,
          TokenKind.R_PAREN);

  private static final int ESCAPE_LENGTH = "U000000e9".length();

  /** A range of the whole text. */
  record Bytes(int start, int end) {}

  private final HostText preprocessed;
  private final byte[] whole;
  private final Collection<File> files;

  /** The lexed segments, by their offset in {@link #gathered}. */
  private final TreeMap<Integer, Segment> placed = new TreeMap<>();

  private final SourceFile gathered;
  private final List<Bytes> devicePragmas = new ArrayList<>();
  private final List<Bytes> noinlines = new ArrayList<>();
  private final List<Token> list;
  private final Tokens tokens;
  private @Nullable String systemText;

  HostSource(HostText preprocessed, Dialect dialect) {
    this.preprocessed = preprocessed;
    whole = preprocessed.bytes();
    files = preprocessed.files();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (Segment segment : preprocessed.segments()) {
      if (segment.file().isPlain()) continue;
      placed.put(text.size(), segment);
      text.write(whole, segment.start(), segment.end() - segment.start());
    }
    gathered = new SourceFile("<host>", text.toByteArray(), false);
    list = lex(new Keywords(dialect));
    tokens = new Tokens(list);
  }

  List<Token> tokenList() {
    return list;
  }

  /** Whether a token comes from one of gpucc's own headers. */
  boolean isBundled(int token) {
    Segment segment = entryAt(tokens.get(token).offset()).getValue();
    return segment.isSystem() && segment.file().isOwn();
  }

  /** Whether a word occurs in the files that were not lexed. If not, they do not declare it. */
  boolean systemHeadersMention(String word) {
    if (systemText == null) {
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      for (File file : files) {
        for (Segment segment : file.isPlain() ? file.segments() : List.<Segment>of()) {
          text.write(whole, segment.afterMarker(), segment.end() - segment.afterMarker());
        }
      }
      systemText = " " + text.toString(ISO_8859_1) + " ";
    }
    for (int at = systemText.indexOf(word); at >= 0; at = systemText.indexOf(word, at + 1)) {
      if (!Character.isJavaIdentifierPart(systemText.charAt(at - 1))
          && !Character.isJavaIdentifierPart(systemText.charAt(at + word.length()))) {
        return true;
      }
    }
    return false;
  }

  /** Leaves out a header that nothing uses, by the end of its path. */
  void drop(String path, SourceEdits edits) {
    for (File file : files) {
      if (!file.endsWith(path)) continue;
      for (Segment segment : file.segments()) drop(segment, edits);
    }
  }

  private static void drop(Segment segment, SourceEdits edits) {
    edits.replaceBytes(segment.afterMarker(), segment.end(), "");
  }

  /** Respells the words that only device compilers know, and drops what nothing uses. */
  void removeDeviceWords(SourceEdits edits) {
    for (Bytes range : devicePragmas) edits.replaceBytes(range.start(), range.end(), "");
    for (Segment segment : UnusedMath.in(preprocessed, tokens)) drop(segment, edits);
    for (Bytes word : noinlines) {
      edits.replaceBytes(word.start(), word.end(), "__attribute__((noinline))");
    }
  }

  byte[] bytes() {
    return whole;
  }

  /** The offset in the whole text at which a token starts. */
  int start(int token) {
    return toWhole(tokens.get(token).offset());
  }

  int end(int token) {
    return start(token) + tokens.get(token).length();
  }

  /** A line marker that gives what follows it the line of a token's start, or of its end. */
  String markerFor(int token, boolean atEnd, boolean silenceWarnings) {
    int offset = tokens.get(token).offset() + (atEnd ? tokens.get(token).length() - 1 : 0);
    Map.Entry<Integer, Segment> entry = entryAt(offset);
    Segment segment = entry.getValue();
    int line = segment.line() + gathered.lineOf(offset) - gathered.lineOf(entry.getKey()) - 1;
    boolean isSystem = silenceWarnings || segment.isSystem();
    return "\n# " + line + " " + segment.file().quotedName() + (isSystem ? " 3\n" : "\n");
  }

  boolean onOneLine(int first, int last) {
    return gathered.lineOf(tokens.get(first).offset())
        == gathered.lineOf(tokens.get(last).offset());
  }

  private Map.Entry<Integer, Segment> entryAt(int offset) {
    return Objects.requireNonNull(placed.floorEntry(offset));
  }

  private int toWhole(int offset) {
    Map.Entry<Integer, Segment> entry = entryAt(offset);
    return entry.getValue().start() + offset - entry.getKey();
  }

  private List<Token> lex(Keywords keywords) {
    Lexer lexer = new Lexer(gathered, new Spellings(), new Diagnostics());

    List<Token> list = new ArrayList<>();
    for (Token token = lexer.next(); !token.is(TokenKind.END_OF_FILE); token = lexer.next()) {
      if (token.is(TokenKind.HASH) && token.has(Token.STARTS_LINE)) {
        skipDirective(lexer, token);
      } else if (token.text().equals("\\")
          && lexer.offset() < gathered.bytes().length
          && gathered.bytes()[lexer.offset()] == 'U') {
        joinUniversalCharacter(list, token, lexer.next());
      } else if (token.text().equals("__noinline__") && !isInAttribute(list)) {
        addNoinline(list, token);
      } else if (!token.text().equals("__extension__")) {
        list.add(token.placed(list.size(), keywords.classify(token)));
      }
    }
    list.add(
        new Token(
                TokenKind.END_OF_FILE,
                "",
                0,
                gathered,
                Math.max(0, gathered.bytes().length - 1),
                0,
                null)
            .placed(list.size(), TokenKind.END_OF_FILE));
    return list;
  }

  private static boolean isInAttribute(List<Token> before) {
    return switch (before.isEmpty() ? TokenKind.SEMICOLON : before.getLast().kind()) {
      case L_PAREN, COMMA, COLON_COLON, L_BRACKET -> true;
      default -> false;
    };
  }

  /** The parser sees the attribute that the word stands for. */
  private void addNoinline(List<Token> list, Token word) {
    noinlines.add(new Bytes(toWhole(word.offset()), toWhole(word.offset()) + word.length()));
    for (TokenKind kind : NOINLINE) {
      String text = kind == TokenKind.IDENTIFIER ? "noinline" : kind.spelling();
      list.add(new Token(kind, text, 0, word).placed(list.size(), kind));
    }
  }

  /** g++ spells a name's letters beyond ASCII as escapes; the device side has them in UTF-8. */
  private void joinUniversalCharacter(List<Token> list, Token backslash, Token rest) {
    boolean continues =
        !list.isEmpty()
            && list.getLast().offset() + list.getLast().length() == backslash.offset()
            && (list.getLast().is(TokenKind.IDENTIFIER) || list.getLast().kind().isKeyword());
    Token first = continues ? list.removeLast() : backslash;
    String letter = Character.toString(Integer.parseInt(rest.text(), 1, ESCAPE_LENGTH, 16));
    String text =
        (continues ? first.text() : "")
            + new String(letter.getBytes(UTF_8), ISO_8859_1)
            + rest.text().substring(ESCAPE_LENGTH);
    int length = rest.offset() + rest.length() - first.offset();
    list.add(
        new Token(TokenKind.IDENTIFIER, text, 0, gathered, first.offset(), length, null)
            .placed(list.size(), TokenKind.IDENTIFIER));
  }

  private void skipDirective(Lexer lexer, Token hash) {
    List<Token> words = new ArrayList<>();
    for (Token word = lexer.nextInLine(); word != null; word = lexer.nextInLine()) words.add(word);
    if (words.size() < 2) return;
    if (words.getFirst().is(TokenKind.NUMBER) && words.get(1).is(TokenKind.STRING)) {
      byte[] file = QuotedLiteral.of(words.get(1)).decode(false).getBytes(ISO_8859_1);
      int line = Integer.parseUnsignedInt(words.getFirst().text());
      gathered.renumberAfter(hash.offset(), new String(file, UTF_8), line);
    }
    if (!words.getFirst().text().equals("pragma")) return;
    String name = words.get(1).text();
    if (name.equals("unroll")
        || name.equals("nounroll")
        || name.startsWith("nv_")
        || name.equals("hd_warning_disable")) {
      Token last = words.getLast();
      devicePragmas.add(new Bytes(toWhole(hash.offset()), toWhole(last.offset()) + last.length()));
    }
  }
}
