export { createManualClock, type Clock, type ManualClock } from './clock.ts';
export { conformanceChecks, type ConformanceCheck } from './conformance/checks.ts';
export type { ConformanceDriver } from './conformance/driver.ts';
export type { Fault } from './faults.ts';
export { toNodeListener } from './node-listener.ts';
export type { SimulatorAuth, SimulatorOptions } from './options.ts';
export type { Approval, ConversationSnapshot, RequestRecord, SendOutcome, SendRecord } from './records.ts';
export type { Question, RunScript, ScriptedCall, ScriptedRound } from './script.ts';
export type { ConversationSeed, SeedMessage } from './seed.ts';
export { createSimulator, type Simulator } from './simulator.ts';
export type {
  ExchangeRequest,
  ExchangeResponse,
  Operation,
  Policy,
  WireMessage,
  WirePart,
  WireToolCall,
  WireToolResult,
} from './wire.ts';
