package dev.doorbuster.server.sheet;

import static dev.doorbuster.Code.INVALID;

import dev.doorbuster.DoorbusterException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** All that stands between a file and its import: its questions, and the first of its problems. */
public final class Findings {
  private static final int KEPT_MAX = 20;

  final ImportOptions options;
  private final Map<String, Question> questions = new LinkedHashMap<>();
  private final List<Finding> problems = new ArrayList<>();
  private int problemCount;

  Findings(ImportOptions options) {
    this.options = options;
  }

  void add(DoorbusterException what, Integer... rows) {
    problemCount++;
    problems.add(new Finding(List.of(rows), what));
    problems.sort(Comparator.comparingInt(Finding::lastRow));
    if (problems.size() > KEPT_MAX) {
      problems.remove(KEPT_MAX);
    }
  }

  /** Notes a question once. It is open unless the options answer it. The guess may be empty. */
  void ask(String parameter, int row, DoorbusterException why, String guess, String... choices) {
    boolean open = options.get(parameter).isEmpty();
    List<String> distinct = Stream.of(choices).distinct().toList();
    String answer = open ? guess : options.get(parameter);
    ask(new Question(parameter, new Finding(List.of(row), why), distinct, answer, open));
  }

  void ask(Question question) {
    // Each unknown word for a state is a question of its own.
    String name = question.parameter();
    questions.putIfAbsent(name.equals("states") ? name + question.choices() : name, question);
  }

  boolean asked(String parameter) {
    return questions.containsKey(parameter);
  }

  /** Returns the questions, answered ones too. The encoding is first, as the rest depends on it. */
  public List<Question> questions() {
    return questions.values().stream()
        .sorted(Comparator.comparing(question -> !question.parameter().equals("encoding")))
        .toList();
  }

  public List<Question> open() {
    return questions().stream().filter(Question::open).toList();
  }

  /** Returns the first 20 problems. */
  public List<Finding> problems() {
    return List.copyOf(problems);
  }

  public int problemCount() {
    return problemCount;
  }

  /** Tells whether the file could be imported if every guess were the answer. */
  public boolean guessesSuffice() {
    return problems.isEmpty() && open().stream().noneMatch(question -> question.answer().isEmpty());
  }

  /** Returns why the file cannot be imported, a line each; nothing if it can. */
  public List<String> lines(UnaryOperator<String> spelling) {
    List<String> lines = new ArrayList<>(open().stream().map(q -> q.message(spelling)).toList());
    // What is wrong with a column that is only a guess may be no fault of the file.
    problems.stream()
        .filter(
            problem ->
                open().stream()
                    .noneMatch(q -> q.parameter().equals(problem.what().field() + "Column")))
        .forEach(problem -> lines.add(problem.message()));
    if (problemCount > problems.size()) {
      lines.add("and " + (problemCount - problems.size()) + " more");
    }
    return lines;
  }

  /** Throws the lines as one refusal, if there are any. */
  public void refuse() {
    List<String> lines = lines(name -> name);
    if (!lines.isEmpty()) {
      throw new DoorbusterException(
          open().isEmpty() ? problems.get(0).what().code() : INVALID, String.join("\n", lines));
    }
  }
}
