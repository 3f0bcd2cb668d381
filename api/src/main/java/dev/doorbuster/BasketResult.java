package dev.doorbuster;

/** The answer to a request for a basket, or to a change of one. */
public sealed interface BasketResult permits BasketAccepted, Refused {}
