package mineopoly_three.competition;

public class Reader extends mineopoly_three.util.Idle {

    @Override
    public String getName() {
        return new java.util.Scanner(getClass().getResourceAsStream("name.txt")).nextLine();
    }
}
