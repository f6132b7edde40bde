package mineopoly_three.strategy;

public class Second extends mineopoly_three.util.Idle {}
