package joust.build;

/** Why a submission has no entry that can play, in one line for its author. */
final class Refusal extends Exception {

    private static final long serialVersionUID = 1;

    /** Whether the message is instead what the compiler printed. */
    final boolean isCompilers;

    Refusal(String reason) {
        this(reason, false);
    }

    Refusal(String message, boolean isCompilers) {
        super(message);
        this.isCompilers = isCompilers;
    }
}
