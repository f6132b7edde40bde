package assignment1;

/** Scores boards for a greedy agent that looks one move ahead. */
public interface BoardEvaluator {
    /** A higher score favours the musketeers. */
    double evaluateBoard(Board board);
}
