package mineopoly_three.strategy;

public class First extends mineopoly_three.util.Idle {}
