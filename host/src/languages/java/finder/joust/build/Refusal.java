package joust.build;

/** Why a submission has no entry that can play. */
final class Refusal extends Exception {

    private static final long serialVersionUID = 1;

    /** What the message is. In lower case, each is a key of the jar's note. */
    enum Kind {
        /** One line for the author, who is to blame. */
        REFUSAL,
        /** What the compiler printed. */
        ERRORS,
        /** One line on what a person must decide, since nobody is provably to blame. */
        DOUBT,
    }

    final Kind kind;

    Refusal(String reason) {
        this(Kind.REFUSAL, reason);
    }

    Refusal(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }
}
