import ts from 'typescript';
import { expect, test } from 'vitest';

test('defineTool infers arguments, and an inline record of tools compiles', { timeout: 120_000 }, () => {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  const file = 'test/client/tools/types.fixture.tsx';
  const program = ts.createProgram([file], options);
  const problems = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
});
