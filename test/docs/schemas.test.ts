import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSql } from '../../src/main/docs/parsers/sql.ts';
import { replayMigrations } from '../../src/main/docs/repository/migrations.ts';
import { openDatabase } from '../../src/main/platform/files/sqlite.ts';
import type { TableSchema } from '../../src/shared/docs/facts.ts';
import { json, lines, openProject, pluck } from './support.ts';

/** `*` marks a primary key, and `?` a column that may be null. */
const describeSchema = ({ name, orm, columns, relationships }: TableSchema) =>
  [
    `${orm} ${name}`,
    ...columns.map((each) => `${each.primary_key ? '*' : ''}${each.name}${each.nullable ? '?' : ''} ${each.type}`),
    ...relationships.map((each) => `${each.name}>${each.related_table}`),
  ].join('; ');

const listSchemas = async (files: Record<string, string>, input?: object) =>
  (await openProject(files).inventory('database_inventory', input)).schemas.map(describeSchema);

test('SQL as PostgreSQL and MySQL write it', async () => {
  const files = {
    'a/1.up.sql': lines(
      '/* CREATE TABLE ghost (a int); */',
      'CREATE TABLE public."Loans" (id bigint, key varchar(20) DEFAULT \'a;\\\', fee numeric(6, 2) CHECK (fee IS NOT NULL),',
      '  at timestamp with time zone NOT NULL, tags text[], CONSTRAINT pk PRIMARY KEY (id));',
      'CREATE FUNCTION f() AS $body$ BEGIN; DROP TABLE "Loans"; END $body$;',
      'ALTER TABLE ONLY "Loans" ADD tool_id int, ALTER COLUMN fee SET NOT NULL, DROP CONSTRAINT pk,',
      '  ADD CONSTRAINT fk FOREIGN KEY (tool_id) REFERENCES public.tools (id);',
      '-- migrate:down',
      'DROP TABLE "Loans";',
    ),
    'a/1.down.sql': 'CREATE TABLE undone (a int);',
    'b.sql':
      "CREATE TABLE `tools` (`id` int AUTO_INCREMENT, `n` char(2) COMMENT 'it\\'s (', PRIMARY KEY (`id`), KEY by_n (`n`)) ENGINE=InnoDB;\nALTER TABLE tools CHANGE n name text NOT NULL;",
  };
  expect(await listSchemas(files)).toEqual([
    'sql Loans; *id bigint; key? varchar(20); fee numeric(6, 2); at timestamp with time zone; tags? text[]; tool_id? int; tool_id>tools',
    'sql tools; *id int; name text',
  ]);
  expect(await listSchemas(files, { include_migrations: false })).toEqual([]);
});

test("a dump's rows are not read as statements, and a reference follows its table and its column", () => {
  const text = lines(
    'CREATE TABLE a (id int); CREATE TABLE b (x int REFERENCES a, y int REFERENCES a);',
    'COPY a (id) FROM stdin;',
    "O'Brien (",
    '\\.',
    'ALTER TABLE a RENAME TO c; ALTER TABLE c RENAME TO d; ALTER TABLE b RENAME x TO z, DROP y;',
    "CREATE TABLE a (id text DEFAULT ''); ALTER TABLE b ADD w int REFERENCES a;",
  );
  const [b] = replayMigrations([{ ...readSql(text), file: 'a.sql' }]);
  expect(pluck(b!.relationships, 'name', 'related_table')).toEqual(['z d', 'w a']);
});

test('tables of one name in different namespaces are kept apart', async () => {
  const text = lines(
    'CREATE TABLE users (id int); CREATE TABLE db."auth".users (uid int); CREATE TABLE app.loans (id int);',
    'DROP TABLE IF EXISTS staging.users; ALTER TABLE public.users ADD a int; ALTER TABLE auth.users ADD b int;',
    'ALTER TABLE loans ADD c int;',
  );
  expect(await listSchemas({ 'a.sql': text })).toEqual([
    'sql users; id? int; a? int',
    'sql auth.users; uid? int; b? int',
    'sql loans; id? int; c? int',
  ]);
});

test("a client's own commands and a remark about MySQL hide no table", async () => {
  const text = lines(
    ...['-- Was AUTO_INCREMENT', '\\c shop', "CREATE TABLE a (d json CHECK (d #>> '{a}' <> ''))"],
    ...['GO', 'CREATE TABLE b (id int);', 'SHOW CREATE TABLE c;'],
  );
  expect(await listSchemas({ 'a.sql': text })).toEqual(['sql a; d? json', 'sql b; id? int']);
});

test('a quoted annotation is read as a bare one', async () => {
  const text = lines('class A(Base):', '    __tablename__ = "a"', '    w: Mapped["Optional[str]"] = mapped_column()');
  expect(await listSchemas({ 'a.py': `import sqlalchemy\n${text}` })).toEqual(['sqlalchemy a; w? str']);
});

test('any series of statements leaves the tables that SQLite is left with', () => {
  const table = fc.constantFrom('a', '"b c"', 'A', '[d]');
  const name = fc.constantFrom('x', '"y,z"', 'key', '`w`');
  const column = fc
    .tuple(
      name,
      fc.constantFrom('TEXT', 'DECIMAL(6, 2)', ''),
      fc.constantFrom('', "NOT NULL DEFAULT ');--'", '/* , */ NULL'),
    )
    .map((parts) => parts.join(' '));
  const statement = fc.oneof(
    fc
      .tuple(fc.constantFrom('', 'IF NOT EXISTS'), table, column, column)
      .map(([mild, t, a, b]) => `CREATE TABLE ${mild} ${t} (${a},\n${b})`),
    fc.tuple(table, column).map(([t, c]) => `ALTER TABLE ${t} ADD COLUMN ${c}`),
    fc.tuple(table, name).map(([t, c]) => `alter table ${t} drop column ${c}`),
    fc.tuple(table, name, name).map(([t, a, b]) => `ALTER TABLE ${t} RENAME COLUMN ${a} TO ${b}`),
    fc.tuple(table, table).map(([a, b]) => `ALTER TABLE ${a} RENAME TO ${b}`),
    table.map((t) => `DROP TABLE IF EXISTS ${t}`),
  );
  fc.assert(
    fc.property(fc.array(statement, { maxLength: 25, size: 'max' }), (statements) => {
      const database = openDatabase(':memory:');
      const accepted = statements.filter((sql) => {
        try {
          return database.exec(sql);
        } catch {
          return false;
        }
      });
      const query =
        'SELECT m.name t, c.name, c.type, NOT c."notnull" nullable FROM sqlite_master m, pragma_table_info(m.name) c';
      const expected = pluck(database.prepare(query).all(), 't', 'name', 'type', 'nullable');
      database.close();
      const ours = replayMigrations([{ file: 'a.sql', ...readSql(accepted.join(';\n')) }]).flatMap((each) =>
        each.columns.map(({ name, type, nullable }) => `${each.name} ${name} ${type} ${Number(nullable)}`),
      );
      expect(ours.sort()).toEqual(expected.sort());
    }),
  );
});

test('Prisma, whose model wins over its migration, and whose provider is its system', async () => {
  const files = {
    'prisma/0.sql': 'CREATE TABLE members (id int);',
    'prisma/schema.prisma': lines(
      'datasource db {\n  provider = "mysql" // or not\n}',
      'model Member {\n  id Int @id\n  nick String? @map("nick_name")\n  loans Loan[]\n  @@map("members")\n}',
      '// model Ghost {',
      'model Loan {\n  a Int\n  b Int\n  member Member @relation(fields: [a], references: [id])\n  @@id([a, b])\n}',
    ),
  };
  expect(await listSchemas(files)).toEqual([
    'prisma members; *id Int; nick_name? String; loans>Loan',
    'prisma Loan; *a Int; *b Int; member>members',
  ]);
  expect(await listSchemas(files, { database_systems: ['sqlite'] })).toEqual([]);
});

test('Sequelize and Mongoose', async () => {
  const files = {
    'package.json': json({ dependencies: { mongoose: '8', pg: '8', mysql2: '3' } }),
    'a.js': lines(
      'module.exports = (sequelize, DataTypes) => {',
      "  const Tool = sequelize.define('Tool', { id: { type: DataTypes.INTEGER, primaryKey: true }, name: DataTypes.STRING(20) }, { tableName: 'tools' });",
      '  class Loan extends Model { static associate(models) { this.belongsTo(models.Tool); } }',
      '  Loan.init({ due: { type: DataTypes.DATE, allowNull: false } }, { sequelize });',
      '  sentry.init({ dsn });',
      '};',
    ),
    'b.ts': lines(
      "import mongoose, { Schema } from 'mongoose';",
      "const schema = new Schema({ text: { type: String, required: [true, 'x'] }, by: [{ type: Schema.Types.ObjectId, ref: 'Member' }] });",
      "export default mongoose.model('Note', schema);",
    ),
  };
  const tables = ['sequelize tools; *id INTEGER; name? STRING(20)', 'sequelize Loan; due DATE; Tool>tools'];
  expect(await listSchemas(files)).toEqual([...tables, 'mongoose Note; text String; by? [ObjectId]; by>Member']);
  expect(await listSchemas(files, { database_systems: ['sqlite'] })).toEqual(tables);
});

test('SQLAlchemy, and Alembic in the order of its revisions', async () => {
  const revision = (id: string, after: string, ...body: string[]) =>
    lines(
      'from alembic import op',
      `revision = "${id}"`,
      `down_revision = ${after}`,
      'def upgrade():',
      ...body,
      'def downgrade():',
      '    op.drop_table("notes")',
    );
  expect(
    await listSchemas({
      'm.py': lines(
        'class Keyed:',
        '    id: Mapped[int] = mapped_column(primary_key=True)',
        'class Loan(Keyed, Base):',
        '    __tablename__ = "loans"',
        '    note: Mapped[str | None]',
        '    tool_id = mapped_column(ForeignKey("power_tool.id"), nullable=False)',
        '    tool: Mapped["PowerTool"] = relationship()',
        'class PowerTool(db.Model):',
        '    name = db.Column("title", db.String(20))',
      ),
      'v/a.py': revision(
        'a',
        '"z"',
        '    with op.batch_alter_table("notes") as batch:',
        '        batch.drop_column("old")',
        '    op.add_column("notes", sa.Column("text", sa.Text()))',
      ),
      'v/z.py': revision(
        'z',
        'None',
        '    op.create_table("notes", sa.Column("id", sa.Integer()), sa.Column("old", sa.Text()), sa.PrimaryKeyConstraint("id"))',
      ),
    }),
  ).toEqual([
    'sqlalchemy loans; *id int; note? str; tool_id ; tool_id>power_tool; tool>power_tool',
    'sqlalchemy power_tool; title? String(20)',
    'alembic notes; *id Integer; text? Text',
  ]);
});

test('Knex, without what `down` does', async () => {
  expect(
    await listSchemas({
      '1.js': lines(
        "exports.up = (knex) => knex.schema.createTable('loans', (t) => { t.increments(); t.integer('tool').notNullable().references('tools.id'); t.text('old'); })",
        "  .alterTable('loans', (t) => t.dropColumn('old'));",
        "exports.down = (knex) => knex.schema.dropTable('loans');",
      ),
    }),
  ).toEqual(['knex loans; *id increments; tool integer; tool>tools']);
});
